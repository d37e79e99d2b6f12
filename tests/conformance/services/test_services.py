"""Holds `run --service` and `check` against unmodified programs on real clients."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from typing import Any, ClassVar
from xml.etree import ElementTree

import pymysql

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
CACHESTORM = os.environ.get("CACHESTORM", str(ROOT / "build/cachestorm"))
CLIENTS = ["lettuce", "jedis", "redisson", "python"]


class Services(unittest.TestCase):
    folder: ClassVar[Path]
    database_port: ClassVar[int]

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder)
        with socket.create_server(("127.0.0.1", 0)) as free:
            cls.database_port = free.getsockname()[1]
        server = subprocess.Popen(
            [shutil.which("mariadbd") or "/usr/sbin/mariadbd", "--no-defaults", "--user=root",
             "--skip-grant-tables", f"--datadir={cls.folder}", f"--socket={cls.folder}/socket",
             "--bind-address=127.0.0.1", f"--port={cls.database_port}", "--max-connections=500"],
            stderr=subprocess.DEVNULL)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)
        while not (cls.folder / "socket").exists() and server.poll() is None:
            time.sleep(0.1)
        with pymysql.connect(unix_socket=str(cls.folder / "socket"), autocommit=True) as admin:
            admin.query("CREATE DATABASE shop")
            admin.query("CREATE TABLE shop.product(id INT PRIMARY KEY, version INT)")
            admin.query("INSERT INTO shop.product VALUES (1, 1), (2, 1), (3, 1)")

    def service(self, client: str, flaw: str = "", lease: float = 2, query_time: float = 0.1,
                database: bool = True) -> Path:
        if client == "python":
            command = [sys.executable, str(ROOT / "tests/support/shop.py"), "--port={port}",
                       "--redis-port={redis_port}", "--counters=counters", f"--lease={lease}",
                       f"--query-time={query_time}"]
            command += ["--database-port={database_port}"] * database
            command += [f"--flaw={flaw}"] * bool(flaw)
        else:
            command = ["java", "-XX:TieredStopAtLevel=1", f"-Dclient={client}", f"-Dflaw={flaw}",
                       "-Dport={port}", "-Dredis.port={redis_port}", "-Dcounters=counters",
                       f"-Dlease={round(lease * 1000)}", f"-Dquery.time={round(query_time * 1000)}"]
            command += ["-Ddatabase.port={database_port}"] * database
            command += ["-cp", f"{HERE}/target/classes:{HERE}/target/dependency/*", "shop.Shop"]
        route = "http://127.0.0.1:{port}/product/{id}"
        fields = {"command": command, "read": route, "write": route, "version": "/data/version"}
        if database:
            fields["database"] = f"127.0.0.1:{self.database_port}"
        (self.folder / "counters").write_text("")
        file = self.folder / f"{client}.toml"
        file.write_text("".join(f"{name} = {json.dumps(value)}\n" for name, value in fields.items()))
        return file

    def call(self, *arguments: str | Path) -> Any:
        done = subprocess.run([CACHESTORM, *arguments, "--json"], capture_output=True, text=True,
                              check=False)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        result = json.loads(done.stdout)
        self.assertEqual(done.returncode == 0, result["passed"])
        return result

    def broken(self, report: Any) -> dict[str, Any]:
        self.assertEqual(report["key"], "product:{id}")
        return {probe["name"]: probe for probe in report["probes"] if probe["verdict"] == "broke"}

    def test_counts_equal_the_programs_own(self) -> None:
        scenario = self.folder / "storm.toml"
        scenario.write_text("""
            duration = "2s"
            traffic = { rate = 30, keys = 3 }
            app.nodes = 2
            cache.start = "cold"
            event = [{ at = "1.5s", do = "expire" }]
        """)
        for client in CLIENTS:
            for database in (True, False):
                with self.subTest(client=client, database=database):
                    service = self.service(client, lease=1.5, query_time=0.8, database=database)
                    result = self.call("run", scenario, "--service", service)
                    self.assertIn("lock:product:{id}", " ".join(result["notices"]))
                    metrics = result["variants"][0]["metrics"]
                    counted = (self.folder / "counters").read_text().split()
                    self.assertEqual(metrics["served"], metrics["requests"])
                    self.assertGreater(counted.count("renewal"), 0)
                    self.assertEqual(
                        [metrics[name] for name in ("db_queries", "lock_acquired", "lock_renewals")],
                        [counted.count(name) for name in ("query", "grant", "renewal")])

    def test_the_database_can_be_slow_and_fail(self) -> None:
        scenario = self.folder / "database.toml"
        scenario.write_text("""
            duration = "2s"
            traffic = { rate = 10, arrivals = "even" }
            app.nodes = 1
            cache.start = "cold"
            event = [
                { at = "0s", do = "fail_db", for = "450ms" },
                { at = "450ms", do = "set", key = "database.query_time", to = "1s" },
            ]
        """)
        variant = self.call("run", scenario, "--service", self.service("python"))["variants"][0]
        self.assertGreater(variant["metrics"]["failed"], 0)
        self.assertEqual(variant["metrics"]["db_queries"], variant["metrics"]["failed"] + 1)
        self.assertGreater(variant["metrics"]["max_ms"], 1000)
        self.assertIn("load_failing", [finding["cause"] for finding in variant["findings"]])

    def test_each_flaw_breaks_its_probe_and_no_other(self) -> None:
        for client, flaw, probe, kind, advice in [
            ("lettuce", "no_lock", "burst", "stampede", "takes no lock in Redis"),
            ("lettuce", "plain_del", "pause", "wrong_delete", "plain DEL"),
            ("jedis", "two_step", "crash", "deadlock", "with SETNX"),
            ("jedis", "local_lock", "burst", "stampede", "inside the process"),
            ("redisson", "short_lease", "slow_load", "overlap", "never renews"),
            ("redisson", "no_null_marker", "absent_id", "penetration", "stores nothing"),
            ("python", "no_timeout", "redis_down", "unanswered", "command timeout"),
            ("python", "late_fill", "write_race", "stale_window", "stored it afterwards"),
        ]:
            with self.subTest(client=client, flaw=flaw):
                broken = self.broken(self.call("check", self.service(client, flaw)))
                # The writer waits for the loader only by a lock that both nodes see.
                also = {"write_race"} if flaw in ("no_lock", "local_lock") else set()
                self.assertEqual(set(broken), {probe} | also, broken)
                texts = [each["text"] for each in broken[probe]["findings"] if each["kind"] == kind]
                self.assertIn(advice, " ".join(texts), broken)

    def test_the_sound_form_holds_every_probe(self) -> None:
        for client in CLIENTS:
            with self.subTest(client=client):
                report = self.call("check", self.service(client))
                self.assertEqual([probe["verdict"] for probe in report["probes"]], ["held"] * 7, report)

    def test_a_30_s_lease_takes_under_a_minute(self) -> None:
        began = time.monotonic()
        report = self.call("check", self.service("redisson", lease=30))
        self.assertLess(time.monotonic() - began, 60)
        self.assertEqual([probe["verdict"] for probe in report["probes"]], ["held"] * 7, report)

    def test_the_spring_example(self) -> None:
        example = ROOT / "examples/shop"
        self.assertEqual(self.broken(self.call("check", example / "sound.toml")), {})
        junit, page, evidence = (self.folder / name for name in ("a.xml", "a.html", "evidence"))
        report = self.call("check", example / "flawed.toml", "-o", junit, "-o", page, "--save", evidence)
        flaws = ["pause", "crash", "absent_id", "redis_down"]
        self.assertEqual(list(self.broken(report)), flaws)
        failed = ElementTree.parse(junit).findall("testcase[failure]")
        self.assertEqual([case.get("name") for case in failed], flaws)
        self.assertIn("plain DEL", page.read_text())
        recorded = self.call("report", evidence / "pause.storm")
        self.assertEqual(recorded["variants"][0]["metrics"]["lock_wrong_deletes"], 1)


if __name__ == "__main__":
    unittest.main()
