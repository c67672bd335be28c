"""interrupt.py SIGNAL FIFO COMMAND... signals the command, and only it, once a
worker has opened the FIFO. The worker must go too."""

import os
import select
import signal
import subprocess
import sys

number = getattr(signal, sys.argv[1])
signal.signal(signal.SIGINT, signal.default_int_handler)
driver = subprocess.Popen(sys.argv[3:])
fifo = os.open(sys.argv[2], os.O_WRONLY)
driver.send_signal(number)
assert driver.wait() == -number, driver.returncode

# A FIFO reports an error to its writer once the last reader has gone.
poller = select.poll()
poller.register(fifo, select.POLLERR)
assert poller.poll(30_000), "a worker is still running"
