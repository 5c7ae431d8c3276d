"""An import-linter contract that covers each game by its folder, so that a new one need not be listed."""

from typing import Any, cast

from grimp import ImportGraph
from importlinter import Contract, ContractCheck, fields, output


class SealedFolders(Contract):
    """No folder in `container`, unless it is `shared`, is imported from outside itself."""

    container = fields.StringField()
    shared = fields.SetField(subfield=fields.StringField())

    def check(self, graph: ImportGraph, verbose: bool, **kwargs: Any) -> ContractCheck:
        breaches = []
        for folder in graph.find_children(cast(str, self.container)) - cast(set[str], self.shared):
            if inside := graph.find_descendants(folder):
                inside.add(folder)
                for module in inside:
                    outsiders = graph.find_modules_that_directly_import(module) - inside
                    breaches += [f"{importer} imports {module}" for importer in outsiders]
        return ContractCheck(kept=not breaches, metadata={"breaches": sorted(breaches)})

    def render_broken_contract(self, check: ContractCheck) -> None:
        for breach in check.metadata["breaches"]:
            output.print_error(breach)
