"""`python -m tensim` puts this folder on PYTHONPATH, so that `import ttnn` gives tensim's, in child processes too."""

import sys

import tensim.ttnn

sys.modules["ttnn.device"] = tensim.ttnn.device
sys.modules["ttnn"] = tensim.ttnn
