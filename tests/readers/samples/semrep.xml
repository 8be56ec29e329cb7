<SemRepAnnotation><Document id="D101"><Utterance text="Foomycin does not   treat gout | pain.">
<Entity id="E1" cui="C9000001" name="Foomycin"/><Entity id="E2" cui="C0018099" name="Gout"/>
<Predication negated="true"><Subject entityID="E1" relSemType="phsu"/><Predicate type="TREATS(INFER)"/><Object entityID="E2" relSemType="dsyn"/></Predication>
</Utterance></Document></SemRepAnnotation>
