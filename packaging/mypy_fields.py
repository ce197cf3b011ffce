"""A mypy plugin that checks keywords given to `**changes: FieldsOf[Kind]` against the fields of `Kind`."""

from collections.abc import Callable

from mypy.errorcodes import CALL_ARG
from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_STAR2, CallExpr, Var
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import AnyType, CallableType, Instance, Type, TypeOfAny, get_proper_type

_PACKAGE = "hexjourney."
_MARKER = "hexjourney.core.records.FieldsOf"
_ANY = AnyType(TypeOfAny.special_form)


class FieldsPlugin(Plugin):
    def get_function_signature_hook(self, fullname: str) -> Callable[[FunctionSigContext], CallableType] | None:
        return _with_fields if fullname.startswith(_PACKAGE) else None

    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], CallableType] | None:
        return _with_fields if fullname.startswith(_PACKAGE) else None


def _with_fields(context: FunctionSigContext | MethodSigContext) -> CallableType:
    """Replace the marked `**changes` by one argument for each keyword of this call, typed as its field is."""
    signature = context.default_signature
    if signature.arg_kinds[-1:] != [ARG_STAR2] or not isinstance(context.context, CallExpr):
        return signature
    marker = get_proper_type(signature.arg_types[-1])
    if not (isinstance(marker, Instance) and marker.type.fullname == _MARKER):
        return signature
    owner = get_proper_type(marker.args[0])
    fields: dict[str, Type] = {}
    for name in context.context.arg_names:
        if name is None or name in signature.arg_names[:-1] or not isinstance(owner, Instance):
            continue
        field = _type_of_field(owner, name)
        if field is None:
            context.api.fail(f'"{owner.type.name}" has no field "{name}"', context.context, code=CALL_ARG)
        else:
            fields[name] = field
    # Whatever is passed on with ** was checked where it was named.
    return signature.copy_modified(
        arg_names=[*signature.arg_names[:-1], *fields, signature.arg_names[-1]],
        arg_types=[*signature.arg_types[:-1], *fields.values(), _ANY],
        arg_kinds=[*signature.arg_kinds[:-1], *(ARG_NAMED_OPT for _ in fields), ARG_STAR2],
    )


def _type_of_field(owner: Instance, name: str) -> Type | None:
    symbol = owner.type.get(name)
    field = symbol.node if symbol else None
    if not isinstance(field, Var) or field.is_classvar or field.type is None:
        return None
    return expand_type_by_instance(field.type, map_instance_to_supertype(owner, field.info))


def plugin(version: str) -> type[Plugin]:
    return FieldsPlugin
