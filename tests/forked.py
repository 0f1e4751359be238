"""Python programs in processes of their own, forked from one that has only imported spaCy.

Starting an interpreter and importing spaCy takes longer than most of what the tests run in one.
"""

import multiprocessing
import os
import runpy
import subprocess
import sys

if "forkserver" in multiprocessing.get_all_start_methods():
    _CONTEXT = multiprocessing.get_context("forkserver")
    _CONTEXT.set_forkserver_preload(["spacy", "spacy.cli", "scipy.sparse", "scipy.special"])
else:
    _CONTEXT = multiprocessing.get_context("spawn")


def run_forked(command, **_):
    """Run `python SCRIPT ...` or `python -m MODULE ...`, which must succeed."""
    process = _CONTEXT.Process(target=_run, args=(list(map(str, command[1:])), os.getcwd()))
    process.start()
    process.join()
    if process.exitcode:
        raise subprocess.CalledProcessError(process.exitcode, command)


def _run(arguments, folder):
    os.chdir(folder)
    if arguments[0] == "-m":
        sys.argv = arguments[1:]
        runpy.run_module(arguments[1], run_name="__main__", alter_sys=True)
    else:
        sys.argv = arguments
        sys.path.insert(0, os.path.dirname(os.path.abspath(arguments[0])))
        runpy.run_path(arguments[0], run_name="__main__")
