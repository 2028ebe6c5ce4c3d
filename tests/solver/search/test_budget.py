"""Dividing a budget."""

from solver.search.budget import Budget, Portion


def test_a_scaled_budget_rounds_nodes_up_and_keeps_its_other_limits():
    assert Budget(3.0, 5, 64, 7).scaled(Portion(0.5)) == Budget(1.5, 3, 64, 7)
    assert Budget(None, None).scaled(Portion(0.5)) == Budget(None, None)
