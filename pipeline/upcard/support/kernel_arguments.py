"""Named tuples that kernels take by reference.

Numba would copy every word of a tuple's arrays at each call, and most of what it compiled would be
those copies.
"""

from typing import Any, TypeVar

from llvmlite.binding import create_target_data
from numba import extending, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate

Fields = TypeVar("Fields", bound=type[tuple[Any, ...]])

_LAYOUT = create_target_data("")


class _Reference(types.Type):  # type: ignore[misc]
    def __init__(self, fields: Any) -> None:
        self.fields = fields
        super().__init__(f"&{fields}")


def by_reference(named_tuple: Fields) -> Fields:
    """Kernels then read its fields by name, and can neither unpack one nor make one."""

    @extending.typeof_impl.register(named_tuple)  # type: ignore[untyped-decorator]
    def type_of(value: Any, context: Any) -> _Reference:
        return _Reference(extending.typeof_impl.dispatch(tuple)(value, context))

    return named_tuple


@extending.register_model(_Reference)
class _Pointer(extending.models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Reference) -> None:
        super().__init__(manager, kind, manager[kind.fields].get_value_type().as_pointer())

    def from_argument(self, builder: Any, pointer: Any) -> Any:
        """LLVM may then read a field once, before a loop, though it is used in only a branch."""
        pointer.attributes.dereferenceable = pointer.type.pointee.get_abi_size(_LAYOUT)
        pointer.attributes.align = 8
        pointer.add_attribute("noalias")
        return pointer


@extending.infer_getattr
class _FieldTypes(AttributeTemplate):  # type: ignore[misc]
    key = _Reference

    def generic_resolve(self, kind: _Reference, name: str) -> Any:
        return dict(zip(kind.fields.fields, kind.fields, strict=True)).get(name)


@extending.lower_getattr_generic(_Reference)  # type: ignore[untyped-decorator]
def _read(_context: Any, builder: Any, kind: _Reference, pointer: Any, name: str) -> Any:
    field = builder.load(cgutils.gep_inbounds(builder, pointer, 0, kind.fields.fields.index(name)))
    field.set_metadata("invariant.load", builder.module.add_metadata([]))
    return field


@extending.unbox(_Reference)  # type: ignore[untyped-decorator]
def _unbox(kind: _Reference, named_tuple: Any, unboxing: Any) -> Any:
    """This cannot fail, since the kernel was chosen by the type of each field."""
    context, builder, python = unboxing
    pointer = cgutils.alloca_once(builder, context.get_value_type(kind.fields))
    for place, field in enumerate(kind.fields):
        item = python.tuple_getitem(named_tuple, place)
        target = cgutils.gep_inbounds(builder, pointer, 0, place)
        if isinstance(field, types.Array):
            python.numba_array_adaptor(item, builder.bitcast(target, python.voidptr))
        else:
            builder.store(unboxing.unbox(field, item).value, target)
    return extending.NativeValue(pointer)
