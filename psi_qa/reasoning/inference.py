"""What a drug's role implies: it is an antidepressant, and antidepressants treat depression."""

import numpy as np

from psi_qa.reasoning.citing import record_line, step, url_of
from psi_qa.records import Evidence, Step
from psi_qa.store.arrays import Array
from psi_qa.store.claims import AFFIRMS, DEFINITION, ROLE
from psi_qa.store.index import Index

INHERITED = ("TREATS", "PREVENTS")
# A role with more members than this, such as antineoplastic agent, says too little of any one.
MOST_MEMBERS = 200


def members_of_roles(index: Index, uses: Array) -> tuple[Array, Array]:
    """The ISA claims through which drugs inherit some of `uses`, and the use that each inherits."""
    claims, kinds, inherited = index.claims, [np.zeros(0, int)], [np.zeros(0, int)]
    for use in _defined(index, uses[index.vocabulary.is_class[claims.subject[uses]]]):
        if len(members := _roles(index, _below(index, claims.subject[use]))) <= MOST_MEMBERS:
            kinds.append(members)
            inherited.append(np.full(len(members), use))
    return _once(claims.subject, np.concatenate(kinds), np.concatenate(inherited))


def uses_of_roles(index: Index, drugs: Array, predicate: int) -> tuple[Array, Array]:
    """The ISA claims through which the drugs inherit a use, and the use that each inherits."""
    claims, kinds, inherited = index.claims, [], []
    own = _with_basis(index, claims.find(drugs, "subject", index.predicate_number("ISA")), ROLE)
    for kind in own.tolist():
        role = int(claims.object[kind])
        above = np.array([role, *index.vocabulary.ancestors(role)])
        for use in _defined(index, claims.find(above, "subject", predicate)).tolist():
            if len(_roles(index, _below(index, claims.subject[use]))) <= MOST_MEMBERS:
                kinds.append(kind)
                inherited.append(use)
    uses, kinds_ = _once(claims.object, np.array(inherited, int), np.array(kinds, int))
    return kinds_, uses


def chain(index: Index, kind: int, use: int) -> tuple[Step, ...]:
    """From a drug to its role, up the hierarchy to the role that has the use, and to the use."""
    first, last = step(index, kind), step(index, use)
    role, wider = first.object, last.subject
    if role == wider:
        return first, last
    line, ends = record_line(role, "ISA", wider)
    title = "the vocabulary's hierarchy"
    record = Evidence(role.id, title, None, url_of(role.id), line, ends, "affirms", "record")
    return first, Step(role, "ISA", wider, (record,)), last


def _below(index: Index, role: int) -> Array:
    return np.array([role, *index.vocabulary.descendants(int(role))])


def _roles(index: Index, roles: Array) -> Array:
    kinds = index.claims.find(roles, "object", index.predicate_number("ISA"))
    return kinds if len(kinds) > 5 * MOST_MEMBERS else _with_basis(index, kinds, ROLE)


def _defined(index: Index, uses: Array) -> Array:
    """Only a class's definition speaks for all its members; a paper on the class does not."""
    return _with_basis(index, uses, DEFINITION)


def _with_basis(index: Index, claims: Array, basis: int) -> Array:
    positions, owners = index.claims.rows_of(claims)
    rows = index.claims.rows
    found = owners[(rows.basis[positions] == basis) & (rows.stance[positions] == AFFIRMS)]
    return np.asarray(claims[np.unique(found)])


def _once(ends: Array, claims: Array, others: Array) -> tuple[Array, Array]:
    """One chain for each answer, since a second role is no second source."""
    first = np.unique(ends[claims], return_index=True)[1]
    return claims[first], others[first]
