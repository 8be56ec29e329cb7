"""The ten concept types, from MeSH tree numbers and from the labels that other sources use."""

import re
from collections.abc import Iterable
from functools import lru_cache

from psi_qa.records.concepts import CONCEPT_TYPES, ConceptType

# The UMLS Semantic Network's abbreviation, TUI and name; then Biolink, Hetionet and PubTator.
_LABELS: dict[ConceptType, str] = {
    "chemical": """antb T195 Antibiotic; bacs T123 Biologically Active Substance; bodm T122
        Biomedical or Dental Material; carb T118 Carbohydrate; chem T103 Chemical; chvf T120
        Chemical Viewed Functionally; chvs T104 Chemical Viewed Structurally; clnd T200 Clinical
        Drug; eico T111 Eicosanoid; elii T196 Element, Ion, or Isotope; food T168 Food; hops T131
        Hazardous or Poisonous Substance; horm T125 Hormone; imft T129 Immunologic Factor; inch
        T197 Inorganic Chemical; irda T130 Indicator, Reagent, or Diagnostic Aid; lipd T119 Lipid;
        nnon T114 Nucleic Acid, Nucleoside, or Nucleotide; nsba T124 Neuroreactive Substance or
        Biogenic Amine; opco T115 Organophosphorus Compound; orch T109 Organic Chemical; phsu T121
        Pharmacologic Substance; sbst T167 Substance; strd T110 Steroid; vita T127 Vitamin
        | Drug Compound ChemicalEntity ChemicalSubstance SmallMolecule MolecularMixture
        ChemicalMixture MolecularEntity Metabolite PharmacologicClass Medication""",
    "disease": """acab T020 Acquired Abnormality; anab T190 Anatomical Abnormality; cgab T019
        Congenital Abnormality; comd T049 Cell or Molecular Dysfunction; dsyn T047 Disease or
        Syndrome; emod T050 Experimental Model of Disease; inpo T037 Injury or Poisoning; mobd T048
        Mental or Behavioral Dysfunction; neop T191 Neoplastic Process; patf T046 Pathologic
        Function | DiseaseOrPhenotypicFeature SpecificDisease DiseaseClass CompositeMention
        PathologicalProcess Disorder Condition""",
    "symptom": """fndg T033 Finding; lbtr T034 Laboratory or Test Result; sosy T184 Sign or Symptom
        | PhenotypicFeature Phenotype SideEffect ClinicalFinding""",
    "gene": """aapp T116 Amino Acid, Peptide, or Protein; amas T087 Amino Acid Sequence; enzy T126
        Enzyme; gngm T028 Gene or Genome; nusq T086 Nucleotide Sequence; rcpt T192 Receptor
        | Protein GeneOrGeneProduct GeneProduct GeneFamily ProteinFamily Polypeptide Transcript
        MicroRNA GenomicEntity SequenceVariant Variant Mutation DNAMutation ProteinMutation SNP
        GeneY GeneN""",
    "organism": """amph T011 Amphibian; anim T008 Animal; arch T194 Archaeon; bact T007 Bacterium;
        bird T012 Bird; euka T204 Eukaryote; fish T013 Fish; fngs T004 Fungus; mamm T015 Mammal;
        orgm T001 Organism; plnt T002 Plant; rept T014 Reptile; virs T005 Virus; vtbt T010
        Vertebrate; alga T003 Alga; invt T009 Invertebrate; rich T006 Rickettsia or Chlamydia
        | Species OrganismTaxon""",
    "procedure": """diap T060 Diagnostic Procedure; hlca T058 Health Care Activity; lbpr T059
        Laboratory Procedure; mbrt T063 Molecular Biology Research Technique; topp T061 Therapeutic
        or Preventive Procedure; medd T074 Medical Device; drdd T203 Drug Delivery Device; dora
        T056 Daily or Recreational Activity | Treatment ClinicalIntervention Device""",
    "anatomy": """anst T017 Anatomical Structure; bdsu T031 Body Substance; bdsy T022 Body System;
        blor T029 Body Location or Region; bpoc T023 Body Part, Organ, or Organ Component; bsoj T030
        Body Space or Junction; celc T026 Cell Component; cell T025 Cell; emst T018 Embryonic
        Structure; ffas T021 Fully Formed Anatomical Structure; tisu T024 Tissue
        | AnatomicalEntity GrossAnatomicalStructure CellularComponent CellLine""",
    "physiology": """biof T038 Biologic Function; celf T043 Cell Function; clna T201 Clinical
        Attribute; genf T045 Genetic Function; menp T041 Mental Process; moft T044 Molecular
        Function; orga T032 Organism Attribute; orgf T040 Organism Function; ortf T042 Organ or
        Tissue Function; phsf T039 Physiologic Function | BiologicalProcess MolecularActivity
        PhysiologicalProcess BiologicalProcessOrActivity Pathway""",
    "population": """aggp T100 Age Group; famg T099 Family Group; grup T096 Group; humn T016 Human;
        podg T101 Patient or Disabled Group; popg T098 Population Group; prog T097 Professional or
        Occupational Group | PopulationOfIndividualOrganisms Cohort""",
}
# Of several labels the first in this order wins, except that a protein drug is a chemical.
_ORDER: tuple[ConceptType, ...] = (
    "disease", "symptom", "gene", "chemical", "organism",
    "procedure", "anatomy", "population", "physiology", "other",
)  # fmt: skip
_DRUG_LABELS = frozenset("phsu t121 pharmacologicsubstance antb t195 antibiotic drug".split())
_NAME_WITH_COMMAS = re.compile(r"[A-Z][\w ]+, [\w ]+, or [\w ]+")

# The longest prefix of a tree number decides.
_TREES: dict[str, ConceptType] = {
    prefix: type
    for type, prefixes in dict[ConceptType, str](
        anatomy="A",
        organism="B",
        disease="C F03 F01.145.126.980",
        symptom="C23.888 F01.145.126 F01.470.132 F01.700.165 F01.700.750",
        chemical="""D D12.125 D12.644.456 D12.644.641 D12.776.124.486.485.114.224
            D12.776.124.790.651.114.224 D12.776.377.715.548.114.224 D08.211 J02 G07.203.300""",
        gene="D08 D12.776 D12.644.276 D12.644.360 G05.360.340.024.340 D23.050 D23.101 D23.529",
        procedure="""E F04.754 F04.711 G07.203.650.240 G11.427.410.698.277 I03.350 N02.421.726
            N02.421.784""",
        physiology="G F01 F02",
        population="M B01.050.150.900.649.313.988.400.112.400.400 F01.829.263.500",
        other="""G01 G17 E05.318 E05.581 E05.599 E01.789 C23.550.291 C23.550.288 C23.550.260
            F01.829""",
    ).items()
    for prefix in prefixes.split()
}


def _letters(label: str) -> str:
    return "".join(filter(str.isalnum, label.rpartition(":")[2])).lower()


def _spellings(labels: str) -> list[str]:
    network, _, others = labels.partition("|")
    rows = (row.split(maxsplit=2) for row in network.split(";"))
    return [*(spelling for row in rows for spelling in row), *others.split()]


_TYPES = {type: type for type in CONCEPT_TYPES} | {
    _letters(spelling): type for type, labels in _LABELS.items() for spelling in _spellings(labels)
}


@lru_cache(maxsize=4096)
def type_of_label(label: str) -> ConceptType:
    """The type for a source's label, or for a list of them.

    >>> [type_of_label(label) for label in ("dsyn", "aapp,gngm", "aapp,phsu", "biolink:Drug", "?")]
    ['disease', 'gene', 'chemical', 'chemical', 'other']
    """
    parts = _NAME_WITH_COMMAS.findall(label) + re.split("[,;|]", _NAME_WITH_COMMAS.sub("", label))
    labels = {_letters(part) for part in (label, *parts)}
    if labels & _DRUG_LABELS:
        return "chemical"
    return min((_TYPES.get(label, "other") for label in labels), key=_ORDER.index)


def type_of_trees(tree_numbers: Iterable[str]) -> ConceptType:
    """The type of a MeSH descriptor."""
    numbers = list(tree_numbers)
    types = [_type_of_tree(number) for number in numbers]
    if "symptom" in types:
        return "symptom"
    if any(
        number.startswith(("D06", "D20.215", "D12.776.124.486.485.114.224")) for number in numbers
    ):
        return "chemical"  # hormones, vaccines and monoclonal antibodies are given as drugs
    return min(types, key=_ORDER.index)


def _type_of_tree(number: str) -> ConceptType:
    prefixes = (number[:end] for end in (*range(len(number), 0, -4), 1))
    return next((_TREES[prefix] for prefix in prefixes if prefix in _TREES), "other")


def compatible(one: str, other: str) -> bool:
    """Whether two sources could give these types to one thing."""
    pair = {one, other}
    return len(pair) == 1 or "other" in pair or pair in _CONFUSED


_CONFUSED = ({"disease", "symptom"}, {"chemical", "gene"}, {"organism", "population"})
