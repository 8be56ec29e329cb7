"""The substance behind the name of a salt, a hydrate or a charged form."""

import re

_SALTS = r"""(?:mono|di|tri|tetra|hemi|sesqui|bi)?(?:hydrochloride|hydrobromide|hydrate|sodium
    |potassium|tartrate|maleate|mesylate|fumarate|propionate|sulfate|phosphate|acetate|citrate
    |succinate)|hcl|calcium|magnesium|bromide|chloride|iodide|besylate|tosylate|malate|lactate
    |gluconate|nitrate|carbonate|oxalate|pamoate|napsylate|hyclate|isethionate|methanesulfonate
    |benzenesulfonate|methylsulfate|valerate|decanoate|enanthate|cypionate|palmitate|furoate
    |xinafoate|tromethamine|meglumine|acetonide|etexilate|axetil|proxetil|cilexetil|medoxomil
    |mofetil|pivoxil|\(?anhydrous\)?|\(?human\)?|zwitterion|salt"""
_SUFFIX = re.compile(rf"(?:,?\ (?:{_SALTS}))+$|\(\d[+-]\)$", re.VERBOSE | re.IGNORECASE)
_RADICAL = re.compile(r"([^n]yl|[eio]nyl|ous|ic|[io]um|hydrogen)$", re.IGNORECASE)
_DRUG_ION = re.compile(r"(lithium|onium|tropium|dinium|curium|kinium|olium)$", re.IGNORECASE)
_MIN_BASE = 5
_MAX_NAME = 80


def without_salt(name: str) -> str:
    """
    >>> [without_salt(name) for name in ("Cromolyn Sodium", "ethyl acetate", "sodium chloride")]
    ['Cromolyn', '', '']
    """
    if len(name) > _MAX_NAME or (" " not in name and not name.endswith(")")):
        return ""
    base = _SUFFIX.sub("", name)
    is_radical = _RADICAL.search(base) and not _DRUG_ION.search(base)
    return "" if base == name or len(base) < _MIN_BASE or is_radical else base
