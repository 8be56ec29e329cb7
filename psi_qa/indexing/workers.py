"""Where tasks run: in this process, on every core, or on a Dask cluster."""

import gc
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from typing import Any, TypeVar

from psi_qa.errors import InputError, NetworkError, StoreError

T = TypeVar("T")
IDLE_SECONDS = 20  # after which a worker ends itself, also when its parent was killed
CONNECT_SECONDS = 10


class Workers(ExitStack):
    """Started on first need, since a small job is done before a process is up.

    A task may run twice when a worker dies, so tasks write only to folders of their own.
    """

    def __init__(self, scheduler: str | None = None) -> None:
        super().__init__()
        self._scheduler = scheduler
        self._executor: Executor | None = None
        self._ahead = 0

    def map(
        self, task: Callable[..., T], arguments: Iterable[tuple[Any, ...]], *, small: bool
    ) -> Iterator[T]:
        """The results in order, with only a few tasks ahead of the one that is awaited."""
        if small and not self._scheduler:
            yield from (task(*each) for each in arguments)
            return
        running: deque[Future[T]] = deque()
        try:
            for each in arguments:
                running.append(self._started().submit(task, *each))
                if len(running) >= self._ahead:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor as error:
            raise StoreError(
                "A worker process died, most likely for lack of memory. The index is unchanged."
            ) from error

    def _started(self) -> Executor:
        if self._executor is None:
            self._executor = self._cluster(self._scheduler) if self._scheduler else self._cores()
        return self._executor

    def _cores(self) -> Executor:
        # Unlike multiprocessing's, loky's workers do not import the caller's script again.
        import loky

        executor = loky.ProcessPoolExecutor(
            loky.cpu_count(),
            timeout=IDLE_SECONDS,
            initializer=gc.set_threshold,  # tasks make millions of records, and hardly any cycles
            initargs=(200_000,),
            env={"LOKY_MAX_MEMORY_LEAK_SIZE": "2e9"},  # the linker's bounded memory is no leak
        )
        self.callback(executor.shutdown, kill_workers=True)
        self._ahead = 8 * loky.cpu_count()
        started: Executor = executor
        return started

    def _cluster(self, address: str) -> Executor:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError('A scheduler needs Dask: pip install ".[cluster]".') from error
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            self.enter_context(client).wait_for_workers(1, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise NetworkError(f"No Dask scheduler with workers at {address}: {error}") from error
        self._ahead = 8 * max(sum(client.nthreads().values()), 1)
        executor: Executor = client.get_executor(pure=False)
        return executor
