"""A year of weekly changes on 50 generated sites has no false hold, and the damage injected in it is caught."""

from artsdata_assets.garbage import collect_garbage_rarely
from tests.support.simulated_sites import CHANGES, DAMAGE
from tests.support.simulation import Findings, simulate


def test_a_year_on_fifty_sites():
    collect_garbage_rarely()
    findings = Findings()
    for seed in range(50):
        simulate(seed, findings, damage_in_weeks=[2 + seed * 11 % 48])
    print(f"Caught: {findings.caught.total()}, {dict(findings.caught)}")
    assert (findings.false_holds, findings.missed) == ([], []), findings
    assert set(findings.caught) == {*DAMAGE, *(f"slowly {name}" for name in DAMAGE), "rolled back", "no dates"}
    whole_site = {"new season", "programme", "folder", "suffix", "offset", "withdrawn run", "rescheduled run"}
    assert findings.ordinary >= whole_site | {change.__name__ for change in CHANGES}
