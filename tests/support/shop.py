"""A product service on redis-py with that library's own lock, sound or with one flaw.

It knows nothing of CacheStorm. Each query, grant and renewal of a request that is not part of
the warm-up adds a line to the file named by --counters.
"""

import argparse
import json
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pymysql
import redis

FLAWS = ["no_lock", "plain_del", "two_step", "short_lease", "local_lock", "no_null_marker",
         "no_timeout", "late_fill"]
ROWS = 1000
NULL_MARKER = b"null"


class Shop:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        self.flaw: str | None = options.flaw
        self.redis = redis.Redis(port=options.redis_port, password="not-for-recordings",
                                 socket_timeout=None if self.flaw == "no_timeout" else 0.5)
        self.local_lock = threading.Lock()

    def count(self, what: str, counted: bool) -> None:
        if counted and self.options.counters:
            with open(self.options.counters, "a", encoding="ascii") as counters:
                counters.write(what + "\n")

    def execute(self, sql: str, product: int) -> tuple[int] | None:
        with pymysql.connect(host="127.0.0.1", port=self.options.database_port,
                             user=os.environ.get("DB_USER", "shop"),
                             password=os.environ.get("DB_PASSWORD", "shop"),
                             database=os.environ.get("DB_NAME", "shop"),
                             autocommit=True) as connection:
            cursor = connection.cursor()
            cursor.execute(sql, (product,))
            return cursor.fetchone()

    def query(self, product: int, counted: bool) -> bytes:
        self.count("query", counted)
        row: tuple[int] | None = (1,) if product <= ROWS else None
        if self.options.database_port:
            row = self.execute("SELECT version FROM product WHERE id = %s", product)
        time.sleep(self.options.query_time)
        if row is None:
            return NULL_MARKER
        return json.dumps({"data": {"id": product, "version": row[0]}}).encode()

    @contextmanager
    def locked(self, product: int, counted: bool) -> Iterator[None]:
        if self.flaw == "no_lock":
            yield
            return
        if self.flaw == "local_lock":
            with self.local_lock:
                yield
            return
        name = f"lock:product:{product}"
        lease: float = self.options.lease
        lock = self.redis.lock(name, timeout=lease, sleep=0.05, thread_local=False)
        if self.flaw == "two_step":
            lock.local.token = str(time.time_ns()).encode()
            while not self.redis.setnx(name, lock.local.token):
                time.sleep(0.05)
            self.redis.pexpire(name, int(lease * 1000))
        else:
            lock.acquire()
        self.count("grant", counted)
        done = threading.Event()

        def renew() -> None:
            try:
                while not done.wait(lease / 3):
                    lock.reacquire()
                    self.count("renewal", counted)
            except redis.RedisError:
                pass

        watchdog = threading.Thread(target=renew)
        if self.flaw != "short_lease":
            watchdog.start()
        try:
            yield
        finally:
            done.set()
            if watchdog.is_alive():
                watchdog.join()
            if self.flaw == "plain_del":
                self.redis.delete(name)
            else:
                try:
                    lock.release()
                except redis.exceptions.LockNotOwnedError:
                    pass

    def read(self, product: int, counted: bool) -> bytes:
        key = f"product:{product}"
        value: bytes | None = self.redis.get(key)
        if value is not None:
            return value
        with self.locked(product, counted):
            value = self.redis.get(key)
            if value is None:
                value = self.query(product, counted)
                if value != NULL_MARKER or self.flaw != "no_null_marker":
                    self.redis.set(key, value, ex=300)
            return value

    def write(self, product: int) -> None:
        self.execute("UPDATE product SET version = version + 1 WHERE id = %s", product)
        if self.flaw == "late_fill":
            self.redis.delete(f"product:{product}")
            return
        # Waiting for the lock puts the delete after the fill of any load that read the old row.
        with self.locked(product, False):
            self.redis.delete(f"product:{product}")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    shop: Shop

    def product(self) -> int:
        return int(self.path.rsplit("/", 1)[1])

    def answer(self, status: int, body: bytes = b"") -> None:
        self.send_response_only(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        try:
            value = self.shop.read(self.product(), "warm-up" not in self.headers["User-Agent"])
            self.answer(404 if value == NULL_MARKER else 200, value)
        except redis.RedisError:
            self.answer(503)
        except pymysql.Error:
            self.answer(500)

    def do_POST(self) -> None:
        self.shop.write(self.product())
        self.answer(200)


class Server(ThreadingHTTPServer):
    request_queue_size = 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, required=True)
    parser.add_argument("--redis-port", type=int, required=True)
    parser.add_argument("--database-port", type=int, help="without it, rows are made up")
    parser.add_argument("--flaw", choices=FLAWS)
    parser.add_argument("--lease", type=float, default=30, help="seconds")
    parser.add_argument("--query-time", type=float, default=0.1, help="seconds")
    parser.add_argument("--counters")
    options = parser.parse_args()
    Handler.shop = Shop(options)
    Server(("127.0.0.1", options.port), Handler).serve_forever()


if __name__ == "__main__":
    main()
