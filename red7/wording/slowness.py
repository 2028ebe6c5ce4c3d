"""What is said where the kernel runs interpreted."""

INTERPRETED = (
    "searches will be hundreds of times slower, because the kernel was not compiled at install. "
    "Install a C compiler and Python's headers, then reinstall with pip's --force-reinstall --no-cache-dir"
)
