"""What the papers' rules depend on, as digests for their `params`. See genesift.workflow.triggers."""

from collections.abc import Sequence
from hashlib import sha256

from genesift.fingerprint import fingerprint
from genesift.papers.protocols import Part
from genesift.workflow.triggers import digest, script_code


def seeds_digest(parts: Sequence[Part]) -> str:
    reruns = [(digest("aggregate", part.analysis), part.reruns) for part in parts if part.reruns]
    return _hashed(script_code("paper_seeds"), reruns)


def paper_digest(paper: str, parts: Sequence[Part]) -> str:
    code = script_code("paper"), fingerprint(f"genesift.papers.{paper}.regenerate")
    return _hashed(code, seeds_digest(parts), [digest("aggregate", part.analysis) for part in parts])


def _hashed(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:16]
