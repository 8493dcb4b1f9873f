"""Executes jobs in executor processes, so that a driver's crash or hang costs one test."""

import json
import os
import queue
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from .build import executor_program
from .failure import Cause, Failure, SetupError
from .plan import Job
from .process import describe_status
from .schema import Json
from .validation import Validation

_START_SECONDS = 120
_LOG_BYTES_SHOWN = 1000


class DriverCrash(Failure):
    """The executor died, which is the driver's fault unless the shader has undefined behaviour."""


class _Executor:
    """One process that speaks executor/Protocol.h."""

    def __init__(self, program: Path, environment: dict[str, str]) -> None:
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the process)
        self._process = subprocess.Popen(
            [program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._log, env=environment
        )
        self.has_worked = False
        try:
            self.greeting = self.ask(b"", _START_SECONDS)
        except Failure as failure:
            raise SetupError(f"the executor does not start: {failure.message}") from failure

    def ask(self, request: bytes, seconds: float) -> Json:
        """Closes the process if it raises."""
        assert self._process.stdin and self._process.stdout
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            self._process.kill()

        timer = threading.Timer(seconds, expire)
        timer.daemon = True
        timer.start()
        with suppress(BrokenPipeError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
        line = self._process.stdout.readline()
        timer.cancel()
        if line.endswith(b"\n") and not expired.is_set():
            return self._unless_error(json.loads(line))

        status = describe_status(self._process.wait())
        self._log.seek(0)
        log = self._log.read()[-_LOG_BYTES_SHOWN:].decode(errors="replace")
        self.close()
        if expired.is_set():
            raise Failure(Cause.NOT_EXECUTED, f"the device ran for over {seconds:g} s")
        raise DriverCrash(Cause.NOT_EXECUTED, f"the driver crashed with {status}\n{log}".strip())

    def _unless_error(self, answer: Json) -> Json:
        if "error" in answer:
            self.close()
            raise Failure(Cause.NOT_EXECUTED, answer["error"].strip())
        return answer

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()
        self._log.close()


class Device:
    """May be used from several threads; each gets a process to itself."""

    def __init__(self, api: str, seconds: float, icd: str | None = None, validation: Validation | None = None) -> None:
        """`icd` is the manifest of a Vulkan driver to use in place of the environment's."""
        self._program = executor_program(api)
        self._environment = os.environ | (validation.environment if validation else {})
        self.validation = validation
        if icd:
            self._environment.update(VK_ICD_FILENAMES=icd, VK_DRIVER_FILES=icd, CONFORMANCE_DEVICE="")
            # Two versions of Mesa must not share a cache: one may resize a file that the other has mapped.
            self._environment.update(MESA_SHADER_CACHE_DISABLE="true")
        self._seconds = seconds
        self._idle: queue.SimpleQueue[_Executor] = queue.SimpleQueue()
        first = self._start()
        self._idle.put(first)
        self.name: str = first.greeting["device"]
        self.features: set[str] = set(first.greeting["features"])

    def execute(self, job: Job) -> list[dict[str, bytes]]:
        """For each run, the content of the resources it reads back."""
        answer = self._ask(json.dumps(job.to_json()).encode() + b"\n")
        return [{name: bytes.fromhex(content) for name, content in run.items()} for run in answer["runs"]]

    def close(self) -> None:
        while not self._idle.empty():
            self._idle.get().close()

    def _start(self) -> _Executor:
        return _Executor(self._program, self._environment)

    def _ask(self, request: bytes) -> Json:
        try:
            executor = self._idle.get_nowait()
        except queue.Empty:
            executor = self._start()
        try:
            answer = executor.ask(request, self._seconds)
        except DriverCrash:
            if not executor.has_worked:
                raise
            # An earlier job may have done the damage.
            executor = self._start()
            answer = executor.ask(request, self._seconds)
        executor.has_worked = True
        self._idle.put(executor)
        return answer
