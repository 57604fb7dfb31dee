"""JSON Schemas in which each key has its docstring as a description."""

import ast
import inspect
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema


def described_schema(model: type[BaseModel]) -> dict[str, Any]:
    """pydantic can read the docstrings itself, but only as each class is defined, which slows every launch."""
    return model.model_json_schema(schema_generator=_Describer)


class _Describer(GenerateJsonSchema):
    def model_schema(self, schema: Any) -> dict[str, Any]:
        result = super().model_schema(schema)
        for owner in reversed(schema["cls"].__mro__[: schema["cls"].__mro__.index(BaseModel)]):
            definition = ast.parse(inspect.getsource(owner)).body[0]
            assert isinstance(definition, ast.ClassDef)
            for statement, after in pairwise(definition.body):
                if isinstance(statement, ast.AnnAssign) and isinstance(after, ast.Expr):
                    result["properties"][ast.unparse(statement.target)]["description"] = ast.literal_eval(after.value)
        return result
