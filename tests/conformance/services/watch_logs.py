"""Holds `cachestorm watch` against the counters of real programs, whose MONITOR logs it records."""

import argparse
import json
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
METRICS = {"query": "db_queries", "grant": "lock_acquired", "renewal": "lock_renewals"}
# A client, its flaw, and the kinds of finding that the log must give.
CASES = [
    ("lettuce", "", set()),
    ("jedis", "", set()),
    ("redisson", "", set()),
    ("redis-py", "", set()),
    ("lettuce", "no_lock", {"stampede"}),
    ("jedis", "two_step", set()),
    ("redisson", "short_lease", {"lock_lost", "overlap", "stampede"}),
    ("redis-py", "short_lease", {"lock_lost", "overlap", "stampede"}),
    ("redis-py", "plain_del", set()),
]
LEASE_MS = 600
QUERY_MS = 900


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def await_port(port: int) -> None:
    for _ in range(600):
        try:
            socket.create_connection(("127.0.0.1", port)).close()
            return
        except ConnectionRefusedError:
            time.sleep(0.05)
    sys.exit(f"Nothing listens on port {port}.")


@contextmanager
def running(command: list[str], **options) -> Iterator[None]:
    process = subprocess.Popen(command, **{"stdout": subprocess.DEVNULL, **options})
    try:
        yield
    finally:
        process.kill()
        process.wait()


def program(client: str, flaw: str, port: int, redis: int, counters: Path, built: Path) -> list[str]:
    if client == "redis-py":
        return [sys.executable, str(HERE / "../../support/shop.py"), f"--port={port}",
                f"--redis-port={redis}", f"--lease={LEASE_MS / 1000}", f"--counters={counters}",
                f"--query-time={QUERY_MS / 1000}", *([f"--flaw={flaw}"] if flaw else [])]
    return ["java", "-XX:TieredStopAtLevel=1", "-cp", f"{built}/classes:{built}/dependency/*",
            f"-Dclient={client}", f"-Dflaw={flaw}", f"-Dport={port}", f"-Dredis.port={redis}",
            f"-Dlease={LEASE_MS}", f"-Dquery.time={QUERY_MS}", f"-Dcounters={counters}", "shop.Shop"]


def ask(port: int, product: int, agent: str = "test") -> None:
    url = f"http://127.0.0.1:{port}/product/{product}"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.open(urllib.request.Request(url, headers={"User-Agent": agent}), timeout=30).read()


def record(client: str, flaw: str, log: Path, built: Path) -> Counter[str]:
    """Two bursts on two keys, after a warm-up that neither the log nor the counters see."""
    redis, port = free_port(), free_port()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = folder / "redis-server"
        server.symlink_to(shutil.which("redis-server") or shutil.which("redis-check-rdb"))
        # The Python program logs in, and the others do not.
        password = "not-for-recordings" if client == "redis-py" else ""
        stack.enter_context(running([str(server), "--bind", "127.0.0.1", "--port", str(redis),
                                     "--save", "", "--requirepass", password], cwd=folder))
        await_port(redis)
        stack.enter_context(running(program(client, flaw, port, redis, folder / "counters", built),
                                    stderr=subprocess.DEVNULL))
        await_port(port)
        ask(port, 9, "warm-up")
        login = ["--no-auth-warning", "-a", password] if password else []
        stack.enter_context(running(["redis-cli", "-p", str(redis), *login, "MONITOR"],
                                    stdout=stack.enter_context(log.open("w"))))
        while log.stat().st_size == 0:
            time.sleep(0.01)
        # One key at a time, since Redisson's counter takes a batch of renewals for one.
        for burst in ([1, 1, 1], [42, 42]):
            with ThreadPoolExecutor(len(burst)) as pool:
                list(pool.map(lambda product: ask(port, product), burst))
        time.sleep(0.1)
        return Counter((folder / "counters").read_text().split())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cachestorm")
    parser.add_argument("logs", type=Path, help="the folder in which the logs are left")
    parser.add_argument("--built", type=Path, default=HERE / "target", help="Maven's output")
    options = parser.parse_args()
    options.logs.mkdir(parents=True, exist_ok=True)
    agreed = True
    for client, flaw, findings in CASES:
        log = options.logs / f"{client}-{flaw or 'sound'}.log"
        counters = record(client, flaw, log, options.built)
        expected = {metric: counters[name] for name, metric in METRICS.items()}
        print(log.name, expected, flush=True)
        printed = subprocess.check_output([options.cachestorm, "watch", log, "--json"])
        variant = json.loads(printed)["variants"][0]
        seen = {metric: variant["metrics"][metric] for metric in expected}
        found = {finding["kind"] for finding in variant["findings"]}
        if seen != expected or found != findings:
            agreed = False
            print("  but watch says", seen, found)
    sys.exit(0 if agreed else 1)


if __name__ == "__main__":
    main()
