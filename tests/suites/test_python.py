"""Installs the Python package outside the checkout, from a wheel and from a git URL, and runs
tests/cases/python/checks.py against what was installed."""

import shutil
import sys

from cases import CASES, NUMPY_PYTHON, ROOT, RRC, Failure, check_all, run

SKIPPED = 77  # As Automake has it.
OFFLINE = ["--quiet", "--no-index", "--no-build-isolation", "--no-cache-dir"]


def succeed_in(folder, *command):
    outcome = run(["env", "-C", folder, "-u", "PYTHONPATH", f"RRC={RRC}", *command], seconds=600)
    if outcome.status:
        raise Failure(f"{command[1:]} failed", outcome.out + outcome.err)


def copy_package(scratch):
    """pip builds inside the folder that it is given, and the sources may be read-only."""
    copy = scratch / "repository" / "python"
    shutil.copytree(ROOT / "python", copy, copy_function=shutil.copyfile)
    for folder in copy, *(path for path in copy.rglob("*") if path.is_dir()):
        folder.chmod(0o700)
    return copy


def install_and_check(requirement, scratch, *selection):
    python = scratch / "environment" / "bin" / "python"
    succeed_in(scratch, NUMPY_PYTHON, "-m", "venv", "--without-pip", "--system-site-packages",
               "environment")
    succeed_in(scratch, python, "-m", "pip", "install", *OFFLINE, requirement)
    shutil.rmtree(scratch / "repository")
    succeed_in(scratch, python, "-B", CASES / "python" / "checks.py", *selection)


def from_wheel(scratch):
    succeed_in(scratch, NUMPY_PYTHON, "-m", "pip", "wheel", *OFFLINE, "--no-deps",
               copy_package(scratch))
    install_and_check(next(scratch.glob("rrc-*-py3-none-any.whl")), scratch)


def from_git_url(scratch):
    repository = copy_package(scratch).parent
    for words in ["init"], ["add", "."], ["commit", "-m", "The package"]:
        succeed_in(repository, "git", "-c", "user.name=test", "-c", "user.email=test@invalid",
                   *words)
    install_and_check(f"git+{repository.as_uri()}#subdirectory=python", scratch, "Package")


if not NUMPY_PYTHON or run([NUMPY_PYTHON, "-c", "import setuptools, pip, wheel"]).status:
    print("SKIP: `./dev packages` installs NumPy, pip, setuptools and wheel")
    sys.exit(SKIPPED)
check_all([from_wheel, from_git_url], lambda way: way.__name__, lambda way, scratch: way(scratch))
