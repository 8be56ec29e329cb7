<collection><source>Tests</source>
<document><id>101</id>
  <passage><infon key="type">title</infon><offset>0</offset><text>Foomycin and gout</text>
    <annotation id="1"><infon key="type">Chemical</infon><infon key="MESH">C900001</infon><location offset="0" length="8"/><text>Foomycin</text></annotation>
  </passage>
  <passage><infon key="type">abstract</infon><offset>100</offset><text>Ménière and gout came.</text>
    <annotation id="2"><infon key="type">Disease</infon><infon key="MESH">D006073</infon><location offset="114" length="4"/><text>gout</text></annotation>
  </passage>
  <relation><infon key="relation">CID</infon><infon key="Chemical">C900001</infon><infon key="Disease">D006073</infon></relation>
  <relation><infon key="type">Association</infon><node refid="2"/><node refid="1"/></relation>
</document>
</collection>
