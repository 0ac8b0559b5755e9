"""cells.py DGCA COUNT CODE: starts its kernel, runs the code as that many cells, and prints the last one's text."""
import os
import subprocess
import sys
import tempfile

from jupyter_client.manager import run_kernel

program, count, code = sys.argv[1:]
with tempfile.TemporaryDirectory() as os.environ["JUPYTER_DATA_DIR"]:
    subprocess.run([program + "-kernel", "--install", "-j", "2"], check=True, stdout=subprocess.DEVNULL)
    with run_kernel(kernel_name="dgca") as client:
        for _ in range(int(count)):
            messages = []
            reply = client.execute_interactive(code, output_hook=messages.append)
            assert reply["content"]["status"] == "ok", reply
print("".join(message["content"].get("text", "") for message in messages))
