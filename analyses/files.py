"""Writing files so that a crash or a full disk never leaves half of one."""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO, TypeAlias

from solver.errors import Red7Error, quote_path

PathLike: TypeAlias = str | os.PathLike[str]

_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/([0-9]{1,6})|/dev/std(out|err)")
_REASONS = {
    errno.ENOENT: "its folder does not exist; create it, or choose another path",
    errno.ENOTDIR: "part of the path is a file, not a folder; choose another path",
    errno.EISDIR: "it is a folder; add a file name",
    errno.EACCES: "permission denied; choose another path",
    errno.ENOSPC: "the disk is full",
}


def write_atomically(path: PathLike, content: str | bytes, keeps_draft: bool = True) -> None:
    """Replace a file with all of `content`, or leave it as it was. Text is written as UTF-8."""
    with replacing(path, keeps_draft=keeps_draft) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(
    path: PathLike, prepare: Callable[[], object] = bool, keeps_draft: bool = True
) -> Iterator[BinaryIO]:
    """A file to write piece by piece. If the block ends well, it takes the place of `path` after `prepare`.

    Those last steps fail while a spreadsheet holds `path` open. The error then names the finished draft,
    unless it is not worth keeping.
    """
    with explaining_write_errors(path):
        if is_stream(path):
            with _opened_stream(path) as stream:
                yield stream
            return
        draft, target = _draft_of(path)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
        try:
            prepare()
            with suppress(FileNotFoundError):
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        except (OSError, Red7Error) as error:
            if not (keeps_draft and draft.exists()):
                draft.unlink(missing_ok=True)
                raise
            with suppress(OSError):
                draft = draft.rename(name_beside(target, "new"))
            cause = error.strerror if isinstance(error, OSError) else None
            raise Red7Error(
                f"cannot replace {quote_path(path)} ({cause.lower() if cause else error}), which another "
                f"program may have open: the finished file is kept as {quote_path(draft)}"
            ) from error


def name_beside(path: Path, word: str) -> Path:
    """The first free one of a.WORD.txt, a.WORD-2.txt and so on."""
    names = (path.with_stem(f"{path.stem}.{word}{f'-{number}' * (number > 1)}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def check_writable(path: PathLike) -> None:
    """Raise now what writing `path` would raise, so that long work is not lost. Changes nothing."""
    with explaining_write_errors(path):
        if not is_stream(path):
            _draft_of(path)[0].unlink()


def check_not_read(out: PathLike, inputs: Iterable[PathLike | None]) -> None:
    if any(source is not None and is_same_file(out, source) for source in inputs):
        raise Red7Error(f"{quote_path(out)} is being read, and would be replaced: name another file")


def is_same_file(out: PathLike, source: PathLike) -> bool:
    """Under any of its names. `source` may be - for stdin."""
    with suppress(OSError, ValueError, AttributeError):
        read = os.fstat(sys.stdin.fileno()) if os.fspath(source) == "-" else os.stat(source)
        return os.path.isfile(out) and not is_stream(out) and os.path.samestat(os.stat(out), read)
    return False


@contextmanager
def explaining_write_errors(path: PathLike) -> Iterator[None]:
    """Turn the system's refusal into a `Red7Error` that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise  # the reader has seen enough, as with `| head`
    except OSError as error:
        reason = _REASONS.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise Red7Error(f"cannot write {quote_path(path)}: {reason}") from error


def is_stream(path: PathLike) -> bool:
    """A pipe, a device or an open descriptor is written in place: renaming would destroy it."""
    is_special = os.path.exists(path) and not os.path.isfile(path) and not os.path.isdir(path)
    return is_special or _descriptor_of(path) is not None


def _descriptor_of(path: PathLike) -> int | None:
    """Of a name such as /dev/stdout, which may lead to a file that the shell has opened to append to."""
    found = _DESCRIPTOR.fullmatch(os.path.abspath(path))
    if found is None:
        return None
    return int(found[1]) if found[1] else {"out": 1, "err": 2}[found[2]]


def _opened_stream(path: PathLike) -> BinaryIO:
    if (descriptor := _descriptor_of(path)) is None:
        return open(path, "wb")
    sys.stdout.flush()  # what was printed comes first
    return open(descriptor, "wb", closefd=False)


def _draft_of(path: PathLike) -> tuple[Path, Path]:
    """An empty file beside the target, and the target itself with links followed."""
    name = os.fspath(path)
    if not name or "\0" in name:
        raise Red7Error(f"{quote_path(path)} is not a file name")
    target = Path(os.path.realpath(name))
    if target.is_dir() or name.endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, "")
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "")
    draft = target.with_name(f".red7-{os.urandom(8).hex()}.part")
    draft.touch(exist_ok=False)
    return draft, target
