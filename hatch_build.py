"""The workflow exists once, at the top of the repository. A wheel carries it as genesift/bundle."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WORKFLOW = ("Snakefile", "config", "envs", "profiles", "resources", "scripts", "workflow")


class BundleWorkflow(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # which uses the checkout's own
            build_data["force_include"] |= {name: f"genesift/bundle/{name}" for name in WORKFLOW}
