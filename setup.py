"""Builds the kernels in cython_ext/. Everything else is declared in setup.cfg."""

import multiprocessing
import os
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECK_BOUNDS = os.environ.get("EVENTCOREF_CHECK_BOUNDS") == "1"
# Debugging symbols take a third of the build's time, and many Pythons' -O2 vectorises little.
FLAGS = ["-g0"] if "-O0" in os.environ.get("CFLAGS", "") else ["-g0", "-O3"]
# Cython checks only its own arrays. These make GCC's and Clang's libraries check the vectors.
CHECKS = ["-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST"]

extensions = [
    Extension(
        f"spacy_eventcoref.kernels._{source.stem}",
        [source.as_posix()],
        language="c++",
        include_dirs=[numpy.get_include()],
        # NumPy ships its random distributions as a static library for extensions to link.
        library_dirs=[str(Path(numpy.__file__).parent / "random" / "lib")],
        libraries=["npyrandom"],
        extra_compile_args=CHECKS if CHECK_BOUNDS else [] if os.name == "nt" else FLAGS,
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
    )
    for source in sorted(Path("cython_ext").glob("*.pyx"))
]


class BuildKernels(build_ext):
    """pip runs this file three times for one install, and only one of them needs Cython."""

    def build_extensions(self) -> None:
        directives = {
            "language_level": 3,
            "boundscheck": CHECK_BOUNDS,
            "initializedcheck": CHECK_BOUNDS,
            "wraparound": False,
            "cdivision": True,
        }
        # Only forked workers can help: spawned ones would each run this file again.
        workers = os.cpu_count() if multiprocessing.get_start_method() == "fork" else 0
        translated = cythonize(
            self.extensions, force=True, nthreads=workers, compiler_directives=directives
        )
        for extension, translation in zip(self.extensions, translated, strict=True):
            extension.sources = translation.sources
        super().build_extensions()


setup(
    options={"build_ext": {"parallel": os.cpu_count()}},
    cmdclass={"build_ext": BuildKernels},
    ext_modules=extensions,
)
