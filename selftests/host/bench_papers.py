#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0-only
# targets: uml
# timeout: 1800
# long: makes a virtual environment for pip
"""The parts of make papers: its verdicts follow from the figures, and its checks can fail."""

import contextlib
import io
import json
import os
import sys
import tempfile
from pathlib import Path
from unittest import mock

from testbed import guest, host, selfcheck, system

sys.path.insert(0, str(host.CHECKOUT / "bench"))

import aegis
import papers
import run
from published import HERE, claim, lesca, lol, lowmc, snowvi
from results import CTR, LIBAEGIS, Key, Results

HOLDS, FAILS, CLOSE, UNTESTED = "holds", "does not hold", "too close to call", "not tested"


def results_of(rows):
    """From (algorithm, driver, operation, sizes, speeds)"""
    results = Results([])
    for *what, sizes, speeds in rows:
        results.update({Key(*what, size): speed for size, speed in zip(sizes, speeds, strict=True)})
    return results


def verdicts(paper):
    return [each.verdict for each in paper.claims]


def as_published(paper):
    """Whether each of this machine's rows equals the paper's row of that name."""
    return all(row.values == next(other.values for other in table.series if other.name == row.name)
               for table in paper.tables for row in table.series if row.machine == HERE)


def lol_checks():
    own = results_of([
        ("aegis256", LIBAEGIS, aegis.UNTAGGED, lol.SIZES, lol.ENCRYPTION[lol.AEGIS]),
        *((cipher + mode, f"{cipher}{mode}-{level}", "encrypt", lol.SIZES, table[name])
          for mode, table in (("", lol.ENCRYPTION), ("_gcm", lol.GCM), ("_nmh", lol.NMH))
          for name, (cipher, level) in lol.DRIVERS.items())])
    paper = lol.paper(own)
    yield "LOL's claims hold on its own figures", (
        as_published(paper) and verdicts(paper) == [HOLDS] * 7), paper.claims

    # Doubling one driver's speed overturns exactly the claims that have it behind.
    for algorithm, overturned in (("lolmini", [0, 1]), ("snowv", [2]), ("snowv_gcm", [3]),
                                  ("snowv_nmh", [4]), ("loldouble_gcm", [5]), ("lolmini_nmh", [6])):
        results = Results([])
        results.update(own)
        results[Key(algorithm, f"{algorithm}-avx2", "encrypt", 16384)] *= 2
        seen = [index for index, verdict in enumerate(verdicts(lol.paper(results)))
                if verdict == FAILS]
        yield f"a faster {algorithm}", seen == overturned, seen

    for key in [key for key in own if key.driver.endswith(("avx512", LIBAEGIS))]:
        del own[key]
    seen = verdicts(lol.paper(own))
    yield "without AEGIS and AVX-512", seen == [*[UNTESTED] * 3, *[HOLDS] * 3, UNTESTED], seen


def other_checks():
    seen = [claim("", {"": value}, 1).verdict for value in (1.06, 1.04, 0.96, 0.94, None)]
    yield "verdicts", seen == [HOLDS, CLOSE, CLOSE, FAILS, UNTESTED], seen

    for aes, v, wanted in ((100, 100, [HOLDS] * 3), (200, 130, [HOLDS, FAILS, FAILS])):
        seen = verdicts(snowvi.paper(results_of(
            (name, "driver", "encrypt", [16384], [speed])
            for name, speed in ((CTR, aes), ("snowv", v), ("snowvi", 150)))))
        yield f"SNOW-Vi against AES at {aes} and SNOW-V at {v}", seen == wanted, seen

    seen = verdicts(lesca.paper(results_of([
        ("lesca", lesca.LESCA, "encrypt", lesca.SIZES, (1, 10, 10, 10, 10, 10)),
        (CTR, lesca.AES, "encrypt", lesca.SIZES, [2] * 6)])))
    yield "LESCA", seen == [FAILS, HOLDS], seen

    def forms(plain, optimised):
        return {lowmc.PLAIN: plain, lowmc.BOTH: optimised}

    ands = [861, 1239, 1611]
    good = lowmc.Measured(forms([100] * 6, [1] * 6), lowmc.KILOBYTES, forms(ands, ands),
                          forms([20] * 3, [1] * 3))
    bad = lowmc.Measured(forms([1] * 6, [2] * 6), forms([1] * 6, [99] * 6),
                         forms([861, 1239, 1612], [860, 1239, 1611]), forms([20] * 3, [3] * 3))
    seen = [verdicts(lowmc.paper(each)) for each in (good, bad)]
    yield "LowMC", seen == [[HOLDS] * 6, [FAILS] * 6], seen


def vector_checks(work):
    """The second directory has one wrong bit."""
    vectors = json.loads((host.CHECKOUT / "vectors/lol-mini.json").read_text())
    text = vectors["vectors"][0]["ciphertext"]
    vectors["vectors"][0]["ciphertext"] = f"{text[:-1]}{int(text[-1], 16) ^ 1:x}"
    (work / "lol-mini.json").write_text(json.dumps(vectors))
    result = guest.run(system.prepare("uml"), [
        "sh", "-c", 'wrong=$1; shift; "$@" vectors && ! "$@" "$wrong"', "sh", str(work),
        *run.script("known_answers.py")], guest.Options(shares=[work]))
    seen = [result.stdout.count(f" {name}-generic") for name in ("lolmini", "loldouble", "snowvi")]
    yield "the published vectors pass", seen == [1, 1, 3], result
    yield "a wrong one fails", result.ok and "lolmini-generic" in result.stderr, result


def skip_checks(work):
    """pip is given an empty folder in place of an index."""
    results, report = Results([]), io.StringIO()
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(work)}
    with mock.patch.dict(os.environ, offline), mock.patch.object(host, "CACHE", work / "cache"), \
            contextlib.redirect_stdout(report):
        papers.show_aegis(results, papers.time_aegis(results))
    said = report.getvalue()
    yield "AEGIS is skipped if it cannot be fetched", (
        not results and "Skipped: pip could not fetch pyaegis" in said), said


with tempfile.TemporaryDirectory() as directory:
    host.main(lambda: selfcheck.report([*lol_checks(), *other_checks(),
                                        *vector_checks(Path(directory)),
                                        *skip_checks(Path(directory))]))
