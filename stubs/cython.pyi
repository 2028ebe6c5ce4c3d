"""What the kernel uses of Cython's pure-Python mode. The decorators keep a function's signature."""

import builtins
from contextlib import AbstractContextManager
from typing import Protocol, TypeAlias, TypeVar
from typing import final as final

_Decorated = TypeVar("_Decorated")
_Number = TypeVar("_Number", bound=builtins.float)

class _NoGil(AbstractContextManager[None, None], Protocol):
    def __call__(self, function: _Decorated, /) -> _Decorated: ...

compiled: bool
nogil: _NoGil

void: TypeAlias = None
uchar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
int: TypeAlias = builtins.int
float: TypeAlias = builtins.float

def cclass(cls: _Decorated, /) -> _Decorated: ...
def cfunc(function: _Decorated, /) -> _Decorated: ...
def ccall(function: _Decorated, /) -> _Decorated: ...
def inline(function: _Decorated, /) -> _Decorated: ...
def with_gil(function: _Decorated, /) -> _Decorated: ...
def cast(kind: type[_Number], number: builtins.float, /) -> _Number: ...
