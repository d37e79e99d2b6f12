package cachestorm;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.springframework.core.NestedExceptionUtils.getRootCause;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.redisson.api.RLock;
import org.redisson.client.RedisException;
import org.redisson.command.NoSyncedSlavesException;

/** What Redisson's check of replicas does, which `lock.replica_ack` follows under `redisson`. */
@Timeout(60)
class ReplicaCheckTest {
    private PrivateRedis master;
    private PrivateRedis replica;
    private RLock lock;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        master = new PrivateRedis(folder);
        replica = master.startReplica();
        lock = master.connectAsMasterOf(replica).getLock("lock");
    }

    @AfterEach
    void stop() throws Exception {
        master.stop();
        replica.stop();
    }

    @Test
    void aGrantWaitsForAConnectedReplica() throws Exception {
        long waits = master.calls("wait");
        assertTrue(lock.tryLock());
        assertTrue(master.calls("wait") > waits);
    }

    @Test
    void withNoReplicaConnectedTheLockIsGranted() throws Exception {
        replica.kill();
        Await.until("the replica to leave",
                    () -> master.info("replication", "connected_slaves").equals("0"));
        assertTrue(lock.tryLock());
        assertEquals(1, lock.getHoldCount());
    }

    @Test
    void aReplicaThatIsConnectedButSilentFailsTheGrant() throws Exception {
        replica.pause();
        Throwable failed = assertThrows(RedisException.class, lock::tryLock);
        assertInstanceOf(NoSyncedSlavesException.class, getRootCause(failed));
        assertEquals(0, lock.getHoldCount());
    }
}
