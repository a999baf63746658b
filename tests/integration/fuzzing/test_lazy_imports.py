import subprocess
import sys


def test_importing_the_package_does_not_import_hypothesis():
    modules = (
        "fuzzing.batch_source",
        "fuzzing.strategy_source",
        "fuzzing.mutation_score",
        "inference.strategy",
        "oracles.reference",
    )
    imports = "; ".join(f"import verifier.{module}" for module in modules)
    script = f"{imports}; import sys; sys.exit('hypothesis' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
