"""A method's parameters, read from its source: importing it takes seconds and needs its environment."""

import ast
from functools import cache
from pathlib import Path

from genesift.paths import PACKAGE
from genesift.registry import Method


def parameter_defaults(method: Method) -> dict[str, str]:
    classes = _classes_in((PACKAGE / method.module.replace(".", "/")).parent)
    pending = [method.class_name]
    while pending:
        definition = classes[pending.pop(0)]
        for member in definition.body:
            if isinstance(member, ast.FunctionDef) and member.name == "__init__":
                names = [argument.arg for argument in member.args.args[1:]]
                return dict(zip(names, map(ast.unparse, member.args.defaults), strict=True))
        pending += [name for name in map(ast.unparse, definition.bases) if name in classes]
    return {}


@cache
def _classes_in(folder: Path) -> dict[str, ast.ClassDef]:
    return {
        node.name: node
        for path in folder.glob("*.py")
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    }
