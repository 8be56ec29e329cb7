from collections import defaultdict

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from psi_qa.store.arrays import sort_order
from psi_qa.store.claims import Claims, Rows, group_claims
from psi_qa.store.segments import distinct_rows

small = st.integers(0, 3)


@given(st.lists(st.one_of(small, st.integers(0, 2**63 - 1))))
def test_sort_order_is_a_stable_argsort(keys):
    keys = np.array(keys, np.int64)
    assert sort_order(keys).tolist() == np.argsort(keys, kind="stable").tolist()


@given(st.lists(st.tuples(*[st.sampled_from(["", "a", "b"])] * 3)))
def test_distinct_rows_rebuild_the_table(rows):
    table = pa.table(
        {n: pa.array([row[i] for row in rows], pa.string()) for i, n in enumerate("xyz")}
    )
    numbers, distinct = distinct_rows(table)
    assert len(distinct) == len(set(rows))
    assert distinct.take(numbers).to_pylist() == table.to_pylist()


@given(st.lists(st.tuples(small, small, small, st.integers(-2, 3), small, st.integers(1, 2))))
def test_support_matches_counting_by_hand(rows):
    papers, alone = defaultdict(dict), defaultdict(int)
    for *claim, paper, stance, count in rows:
        claim, weight = tuple(claim), count * (stance in (0, 2))
        alone[claim] += weight * (paper == 0)
        papers[claim][paper] = max(papers[claim].get(paper, 0), weight * (paper != 0))
    subject, predicate, object, paper, stance, count = np.array(rows, int).reshape(-1, 6).T
    columns = defaultdict(lambda: np.zeros(1, bool), paper=paper, stance=stance, count=count)
    stored = Rows.of(columns, len(rows))
    arrays = group_claims(subject, predicate, object, np.ones(len(rows), bool), stored)
    claims = Claims(**arrays, rows=stored)
    found = zip(claims.subject, claims.predicate, claims.object, claims.support, strict=True)
    assert list(found) == [(*c, alone[c] + sum(papers[c].values())) for c in sorted(alone)]
