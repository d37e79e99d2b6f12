<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>cachestorm::ActionWording</name>
    <message>
        <source>try the lock</source>
        <translation>尝试加锁</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>%1 is refused the lock.</source>
        <translation>%1 加锁失败。</translation>
    </message>
    <message>
        <source>%1 is refused: %2 has the lock.</source>
        <translation>%1 加锁失败：锁在 %2 手里。</translation>
    </message>
    <message>
        <source>It waits and tries again.</source>
        <translation>它等待后重试。</translation>
    </message>
    <message>
        <source>set the TTL</source>
        <translation>设置过期时间</translation>
    </message>
    <message>
        <source>%1 gives the lock a TTL of %2.</source>
        <translation>%1 把锁的过期时间设为 %2。</translation>
    </message>
    <message>
        <source>Until this second command, the lock would have lived for ever.</source>
        <translation>在这第二条命令之前，这把锁永不过期。</translation>
    </message>
    <message>
        <source>renew the lock</source>
        <translation>续期</translation>
    </message>
    <message>
        <source>renewed</source>
        <translation>已续期</translation>
    </message>
    <message>
        <source>The watchdog renews %1’s lock.</source>
        <translation>看门狗为 %1 的锁续期。</translation>
    </message>
    <message>
        <source>Renewal %1 sets the TTL back to %2.</source>
        <translation>第 %1 次续期，过期时间重置为 %2。</translation>
    </message>
    <message>
        <source>The watchdog finds that the lock is no longer %1’s.</source>
        <translation>看门狗发现锁已不属于 %1。</translation>
    </message>
    <message>
        <source>It stops renewing, but it does not stop the work.</source>
        <translation>它不再续期，但不会中止业务。</translation>
    </message>
    <message>
        <source>error</source>
        <translation>出错</translation>
    </message>
    <message>
        <source>The watchdog cannot renew %1’s lock.</source>
        <translation>看门狗无法为 %1 的锁续期。</translation>
    </message>
    <message>
        <source>The TTL goes on running down.</source>
        <translation>锁的剩余时间继续减少。</translation>
    </message>
    <message>
        <source>%1 asks for the lock that it already holds, and is refused.</source>
        <translation>%1 再次申请自己已持有的锁，却被拒绝。</translation>
    </message>
    <message>
        <source>It now waits for itself.</source>
        <translation>它在等自己释放锁。</translation>
    </message>
    <message>
        <source>read the owner</source>
        <translation>读取锁的值</translation>
    </message>
    <message>
        <source>%1 checks the lock, and finds its own value.</source>
        <translation>%1 检查锁的值，确认是自己的。</translation>
    </message>
    <message>
        <source>That is true now. The delete is a separate command.</source>
        <translation>此刻确实如此，但删除是另一条命令。</translation>
    </message>
    <message>
        <source>%1 finds that the lock is not its own, and leaves it alone.</source>
        <translation>%1 发现锁不是自己的，没有删除。</translation>
    </message>
    <message>
        <source>release the lock</source>
        <translation>释放锁</translation>
    </message>
    <message>
        <source>released</source>
        <translation>已释放</translation>
    </message>
    <message>
        <source>%1 releases its lock.</source>
        <translation>%1 释放了自己的锁。</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>%1 unlocks, and nothing is deleted.</source>
        <translation>%1 解锁，但什么也没有删除。</translation>
    </message>
    <message>
        <source>The lock is no longer its own.</source>
        <translation>锁已经不是它的了。</translation>
    </message>
    <message>
        <source>delete the lock</source>
        <translation>删除锁</translation>
    </message>
    <message>
        <source>deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>%1 deletes the lock. But it is somebody else’s now.</source>
        <translation>%1 删除了锁，可这把锁已经是别人的了。</translation>
    </message>
    <message>
        <source>%1 deletes the lock. But it is %2’s lock now.</source>
        <translation>%1 删除了锁，可这把锁已经是 %2 的了。</translation>
    </message>
    <message>
        <source>DEL does not ask whose key it is.</source>
        <translation>DEL 不管这个键是谁的。</translation>
    </message>
    <message>
        <source>Another thread tries to release %1’s lock, and is refused.</source>
        <translation>另一个线程想释放 %1 的锁，被拒绝了。</translation>
    </message>
    <message>
        <source>Only the thread that took the lock may release it.</source>
        <translation>只有加锁的线程才能释放锁。</translation>
    </message>
    <message>
        <source>%1 ends without unlocking</source>
        <translation>%1 未解锁就结束</translation>
    </message>
    <message>
        <source>%1 ends without releasing the lock.</source>
        <translation>%1 没有释放锁就结束了。</translation>
    </message>
    <message>
        <source>%1’s lease runs out</source>
        <translation>%1 的锁过期</translation>
    </message>
    <message>
        <source>%1’s lease runs out, and the lock is free.</source>
        <translation>%1 的锁过期，别人可以加锁了。</translation>
    </message>
    <message>
        <source>%1’s lock is removed</source>
        <translation>%1 的锁被移除</translation>
    </message>
    <message>
        <source>%1’s lock is removed before its lease is over.</source>
        <translation>%1 的锁还没过期就被移除了。</translation>
    </message>
    <message>
        <source>%1’s lock is lost</source>
        <translation>%1 的锁丢失</translation>
    </message>
    <message>
        <source>%1’s lock is lost with the server that held it.</source>
        <translation>%1 的锁随保存它的服务器一起丢失。</translation>
    </message>
    <message>
        <source>%1 looks at the cache again: still nothing.</source>
        <translation>%1 再查一次缓存：仍未命中。</translation>
    </message>
    <message>
        <source>%1 finds nothing in the cache.</source>
        <translation>%1 查缓存，未命中。</translation>
    </message>
    <message>
        <source>%1 finds a value in the cache.</source>
        <translation>%1 在缓存中读到了值。</translation>
    </message>
    <message>
        <source>%1 looks at the cache again, and finds a value.</source>
        <translation>%1 再查一次缓存，读到了值。</translation>
    </message>
    <message>
        <source>other queries for this row: %1</source>
        <translation>另有 %1 次查询同一行</translation>
    </message>
    <message>
        <source>Other queries for the same row by now: %1.</source>
        <translation>到此为止，另有 %1 次查询在查同一行。</translation>
    </message>
    <message>
        <source>Each was sent while another was still under way.</source>
        <translation>每一次发出时，都已有别的查询在进行。</translation>
    </message>
    <message>
        <source>cache version %1</source>
        <translation>回填版本 %1</translation>
    </message>
    <message>
        <source>%1’s fill is refused, because it comes too late.</source>
        <translation>%1 的回填来得太晚，被拒绝了。</translation>
    </message>
    <message>
        <source>A writer changes the row to version %1.</source>
        <translation>写请求把这一行更新为版本 %1。</translation>
    </message>
    <message>
        <source>invalidate the value</source>
        <translation>使缓存失效</translation>
    </message>
    <message>
        <source>The writer invalidates the cached value.</source>
        <translation>写请求使缓存失效。</translation>
    </message>
    <message>
        <source>The writer’s invalidation changes nothing.</source>
        <translation>写请求想让缓存失效，但没有产生任何变化。</translation>
    </message>
    <message>
        <source>the cached value expires</source>
        <translation>缓存过期</translation>
    </message>
    <message>
        <source>The cached value expires.</source>
        <translation>缓存过期了。</translation>
    </message>
    <message>
        <source>the cached value is removed</source>
        <translation>缓存被移除</translation>
    </message>
    <message>
        <source>The cached value is removed.</source>
        <translation>缓存的值被移除了。</translation>
    </message>
    <message>
        <source>stale answers: %1</source>
        <translation>返回旧值 %1 次</translation>
    </message>
    <message>
        <source>Readers got version %1, although the row was at version %2.</source>
        <translation>数据库已是版本 %2，读请求拿到的却是版本 %1。</translation>
    </message>
    <message>
        <source>Stale answers up to here: %1.</source>
        <translation>到此为止，共返回旧值 %1 次。</translation>
    </message>
    <message>
        <source>a replica takes over</source>
        <translation>从节点接管</translation>
    </message>
    <message>
        <source>A replica becomes the primary.</source>
        <translation>从节点升为主节点。</translation>
    </message>
    <message>
        <source>It has only what was copied to it in time.</source>
        <translation>它只有来得及复制过去的数据。</translation>
    </message>
    <message>
        <source>%1 gives its caller a fallback answer.</source>
        <translation>%1 向调用方返回降级结果。</translation>
    </message>
    <message>
        <source>%1 fails, and its caller gets an error.</source>
        <translation>%1 失败，调用方收到错误。</translation>
    </message>
    <message>
        <source>take the lock</source>
        <translation>加锁</translation>
    </message>
    <message>
        <source>granted</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>%1 takes the lock.</source>
        <translation>%1 拿到了锁。</translation>
    </message>
    <message>
        <source>%1 takes the lock for %2.</source>
        <translation>%1 拿到了锁，过期时间 %2。</translation>
    </message>
    <message>
        <source>%1 still believes that it holds the lock: there are two holders.</source>
        <translation>%1 仍以为自己持有锁：现在有两个持有者。</translation>
    </message>
    <message>
        <source>%1 is not told, and has not finished.</source>
        <translation>%1 毫不知情，业务也还没做完。</translation>
    </message>
    <message>
        <source>read the row</source>
        <translation>读取这一行</translation>
    </message>
    <message>
        <source>%1 queries the database.</source>
        <translation>%1 查询数据库。</translation>
    </message>
    <message>
        <source>No answer was recorded.</source>
        <translation>没有记录到回复。</translation>
    </message>
    <message>
        <source>The query fails after %1.</source>
        <translation>查询在 %1 后失败。</translation>
    </message>
    <message>
        <source>a row</source>
        <translation>一行</translation>
    </message>
    <message>
        <source>no row</source>
        <translation>不存在</translation>
    </message>
    <message>
        <source>The answer takes %1.</source>
        <translation>查询耗时 %1。</translation>
    </message>
    <message>
        <source>%1 queries the same row, while %2’s query is still under way.</source>
        <translation>%2 的查询还没返回，%1 又去查同一行。</translation>
    </message>
    <message>
        <source>cache a marker</source>
        <translation>缓存空值</translation>
    </message>
    <message>
        <source>%1 caches that there is no such row.</source>
        <translation>%1 缓存空值，记下这一行不存在。</translation>
    </message>
    <message>
        <source>%1 fills the cache with version %2.</source>
        <translation>%1 把版本 %2 回填到缓存。</translation>
    </message>
    <message>
        <source>But the row is already at version %1.</source>
        <translation>可数据库里已经是版本 %1 了。</translation>
    </message>
    <message>
        <source>With GET, Redis replies with the value that was replaced.</source>
        <translation>带 GET 选项时，Redis 返回被替换掉的旧值。</translation>
    </message>
    <message>
        <source>%1 writes %2 to the row.</source>
        <translation>%1 把 %2 写入这一行。</translation>
    </message>
    <message>
        <source>The row already held %1, so an update is lost.</source>
        <translation>这一行已经是 %1，所以丢失了一次更新。</translation>
    </message>
    <message>
        <source>This lasts %1.</source>
        <translation>持续 %1。</translation>
    </message>
    <message>
        <source>%1 stalls</source>
        <translation>%1 卡住</translation>
    </message>
    <message>
        <source>%1’s thread stalls.</source>
        <translation>%1 的线程卡住了。</translation>
    </message>
    <message>
        <source>%1 is paused</source>
        <translation>%1 被暂停</translation>
    </message>
    <message>
        <source>%1’s whole process is paused, as by a long GC.</source>
        <translation>%1 的整个进程被暂停，就像一次长时间的 GC。</translation>
    </message>
    <message>
        <source>%1 crashes</source>
        <translation>%1 宕机</translation>
    </message>
    <message>
        <source>%1 is cut off</source>
        <translation>%1 断网</translation>
    </message>
    <message>
        <source>%1 is cut off from Redis.</source>
        <translation>%1 连不上 Redis 了。</translation>
    </message>
    <message>
        <source>A fault is injected: %1.</source>
        <translation>注入故障：%1。</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>It fails: %1.</source>
        <translation>失败：%1。</translation>
    </message>
    <message>
        <source>the replica is behind</source>
        <translation>从库有延迟</translation>
    </message>
    <message>
        <source>A database replica answers with version %1.</source>
        <translation>数据库的从库返回了版本 %1。</translation>
    </message>
    <message>
        <source>write v%1</source>
        <translation>写入 v%1</translation>
    </message>
    <message>
        <source>rebuild in the background</source>
        <translation>后台重建</translation>
    </message>
    <message>
        <source>%1 hands the rebuild to another thread.</source>
        <translation>%1 把重建交给另一个线程。</translation>
    </message>
    <message>
        <source>Its caller does not wait for that.</source>
        <translation>调用方不用等它。</translation>
    </message>
    <message>
        <source>Redis has granted it, but %1 never hears the reply.</source>
        <translation>Redis 已经加锁成功，但 %1 没有收到回复。</translation>
    </message>
    <message>
        <source>This script replies nil when it grants the lock.</source>
        <translation>这个脚本返回 nil 表示加锁成功。</translation>
    </message>
    <message>
        <source>Its lock stays, and has no TTL to free it.</source>
        <translation>它的锁还在，而且没有过期时间，永远不会释放。</translation>
    </message>
    <message>
        <source>%1’s process crashes, and does nothing more.</source>
        <translation>%1 所在的进程宕机，后面的代码都不会执行。</translation>
    </message>
    <message>
        <source>cache a value</source>
        <translation>缓存一个值</translation>
    </message>
    <message>
        <source>%1 fills the cache.</source>
        <translation>%1 回填缓存。</translation>
    </message>
    <message>
        <source>%1 gets in too, because it runs on the thread that still owns the lock.</source>
        <translation>%1 也进来了，因为它恰好运行在仍持有锁的那个线程上。</translation>
    </message>
    <message>
        <source>To Redis this is a re-entry, so one unlock will not free the lock.</source>
        <translation>在 Redis 看来这是一次重入，所以解锁一次并不会释放锁。</translation>
    </message>
</context>
<context>
    <name>cachestorm::Banner</name>
    <message>
        <source>Run again</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>This machine fell behind during the run, so its timings cannot be trusted. Close other programs or lower the rate, and run it again.</source>
        <translation>运行期间本机出现卡顿，耗时数据不可信。请关闭其他程序或降低请求速率，然后重新运行。</translation>
    </message>
</context>
<context>
    <name>cachestorm::BottomPanel</name>
    <message>
        <source>Flow</source>
        <translation>请求流向</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>请求详情</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Sequence</source>
        <translation>时序图</translation>
    </message>
</context>
<context>
    <name>cachestorm::Caption</name>
    <message>
        <source>%1/s</source>
        <translation>%1/s</translation>
    </message>
    <message>
        <source>node %1</source>
        <translation>节点 %1</translation>
    </message>
    <message>
        <source>stopped early</source>
        <translation>提前停止</translation>
    </message>
    <message>
        <source>timings disturbed by the machine</source>
        <translation>耗时受本机卡顿影响</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>已宕机</translation>
    </message>
    <message>
        <source>paused</source>
        <translation>停顿中</translation>
    </message>
    <message>
        <source>cut off</source>
        <translation>已断网</translation>
    </message>
    <message>
        <source>Callers</source>
        <translation>调用方</translation>
    </message>
    <message>
        <source>failed %1</source>
        <translation>失败 %1</translation>
    </message>
    <message>
        <source>degraded %1</source>
        <translation>降级 %1</translation>
    </message>
    <message>
        <source>hit %1</source>
        <translation>命中 %1</translation>
    </message>
    <message>
        <source>expired %1</source>
        <translation>过期值 %1</translation>
    </message>
    <message>
        <source>loaded %1</source>
        <translation>回源 %1</translation>
    </message>
    <message>
        <source>no row %1</source>
        <translation>不存在 %1</translation>
    </message>
    <message>
        <source>stale %1</source>
        <translation>旧值 %1</translation>
    </message>
    <message>
        <source>%1 waiting</source>
        <translation>%1 个等待</translation>
    </message>
    <message>
        <source>%1 queued</source>
        <translation>%1 个排队</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>busy threads</source>
        <translation>忙碌线程</translation>
    </message>
    <message>
        <source>%1, %2 queued</source>
        <translation>%1，%2 个排队</translation>
    </message>
    <message>
        <source>breaker open</source>
        <translation>熔断中</translation>
    </message>
    <message>
        <source>Redis</source>
        <translation>Redis</translation>
    </message>
    <message>
        <source>%1 holders</source>
        <translation>%1 个持锁者</translation>
    </message>
    <message>
        <source>errors %1</source>
        <translation>错误 %1</translation>
    </message>
    <message>
        <source>the hot key</source>
        <translation>热点 Key</translation>
    </message>
    <message>
        <source>no value</source>
        <translation>没有值</translation>
    </message>
    <message>
        <source>marker</source>
        <translation>空值</translation>
    </message>
    <message>
        <source>v%1</source>
        <translation>v%1</translation>
    </message>
    <message>
        <source>%1, expired %2 ago</source>
        <translation>%1，已过期 %2</translation>
    </message>
    <message>
        <source>%1, expired</source>
        <translation>%1，已过期</translation>
    </message>
    <message>
        <source>%1, %2 left</source>
        <translation>%1，剩 %2</translation>
    </message>
    <message>
        <source>%1 (stale)</source>
        <translation>%1（旧值）</translation>
    </message>
    <message>
        <source>not in Redis: %1</source>
        <translation>不在 Redis 中：%1</translation>
    </message>
    <message>
        <source>lock: %1, no TTL</source>
        <translation>锁：%1，无 TTL</translation>
    </message>
    <message>
        <source>lock: %1, %2 left</source>
        <translation>锁：%1，剩 %2</translation>
    </message>
    <message>
        <source>lock: %1</source>
        <translation>锁：%1</translation>
    </message>
    <message>
        <source>lock is free</source>
        <translation>锁空闲</translation>
    </message>
    <message>
        <source>only believed: %1</source>
        <translation>自以为持锁：%1</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>row v%1</source>
        <translation>数据行 v%1</translation>
    </message>
    <message>
        <source>idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>%1 in flight</source>
        <translation>%1 个进行中</translation>
    </message>
    <message>
        <source>%1 waiting for a connection</source>
        <translation>%1 个在等连接</translation>
    </message>
    <message>
        <source>From %1</source>
        <translation>从 %1 起</translation>
    </message>
    <message>
        <source>for %1</source>
        <translation>持续 %1</translation>
    </message>
    <message>
        <source>Up to %1</source>
        <translation>截至 %1</translation>
    </message>
    <message>
        <source>Whole run</source>
        <translation>整次运行</translation>
    </message>
    <message>
        <source>Click for all its metrics.</source>
        <translation>点击查看全部指标。</translation>
    </message>
    <message>
        <source>DB queries</source>
        <translation>查库次数</translation>
    </message>
    <message>
        <source>p99 latency</source>
        <translation>p99 延迟</translation>
    </message>
    <message>
        <source>waited</source>
        <translation>等待过</translation>
    </message>
    <message>
        <source>degraded</source>
        <translation>降级</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>stale reads</source>
        <translation>读到旧值</translation>
    </message>
    <message>
        <source>past expiry</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>lost updates</source>
        <translation>丢失更新</translation>
    </message>
    <message>
        <source>two holders</source>
        <translation>同时持锁</translation>
    </message>
    <message>
        <source>wrong deletes</source>
        <translation>误删</translation>
    </message>
    <message>
        <source>Redis calls</source>
        <translation>Redis 命令</translation>
    </message>
    <message>
        <source>requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>never</source>
        <translation>从未</translation>
    </message>
    <message>
        <source>1 finding</source>
        <translation>1 个问题</translation>
    </message>
    <message>
        <source>%1 findings</source>
        <translation>%1 个问题</translation>
    </message>
    <message>
        <source>Pinned: %1</source>
        <translation>已固定：%1</translation>
    </message>
    <message>
        <source>From %1 on</source>
        <translation>从 %1 起</translation>
    </message>
    <message>
        <source>From %1, for %2</source>
        <translation>从 %1 起，持续 %2</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>时刻 %1</translation>
    </message>
    <message>
        <source>The first of %1 here. Zoom in to see each one.</source>
        <translation>这里共有 %1 个，这是第一个。放大可逐个查看。</translation>
    </message>
    <message>
        <source>Breaker</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>by node</source>
        <translation>按节点</translation>
    </message>
    <message>
        <source>Each node&apos;s circuit breaker. While it is open the node sends no queries; then it lets one probe through.</source>
        <translation>各节点的熔断器。打开期间节点不查库，之后放行一个查询去试探。</translation>
    </message>
    <message>
        <source>closed</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>open</source>
        <translation>熔断</translation>
    </message>
    <message>
        <source>probing</source>
        <translation>半开</translation>
    </message>
    <message>
        <source>no breaker</source>
        <translation>没有熔断器</translation>
    </message>
    <message>
        <source>Node %1&apos;s breaker is open</source>
        <translation>节点 %1 熔断中</translation>
    </message>
    <message>
        <source>Node %1&apos;s breaker is probing</source>
        <translation>节点 %1 的熔断器半开，正在试探</translation>
    </message>
    <message>
        <source>%1 of %2 open</source>
        <translation>%1 / %2 熔断中</translation>
    </message>
    <message>
        <source>From the top: the share of reads that the cache answered, queries a second counted over the last 100 ms, and the queries that the database had at once.</source>
        <translation>从上到下：缓存命中率、按最近 100 ms 计算的每秒查询数，以及数据库的并发查询数。</translation>
    </message>
    <message>
        <source>cache hit ratio</source>
        <translation>缓存命中率</translation>
    </message>
    <message>
        <source>queries/s</source>
        <translation>查库 QPS</translation>
    </message>
    <message>
        <source>in flight</source>
        <translation>并发查询</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>From a request&apos;s planned arrival to its answer, drawn when it is answered, on a logarithmic scale. A gap means no answers.</source>
        <translation>从请求计划到达至返回的耗时，画在返回的时刻，使用对数刻度。空白表示没有请求返回。</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>p50</source>
        <translation>p50</translation>
    </message>
    <message>
        <source>slowest</source>
        <translation>最慢</translation>
    </message>
    <message>
        <source>p99 %1</source>
        <translation>p99 %1</translation>
    </message>
    <message>
        <source>p50 %1</source>
        <translation>p50 %1</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>global</source>
        <translation>全局</translation>
    </message>
    <message>
        <source>key %1</source>
        <translation>Key %1</translation>
    </message>
    <message>
        <source>A bar for each holder. Solid: the lock is the holder&apos;s. Hatched: the holder only believes so. Hollow: Redis keeps the lock for a holder that is gone. Below them, the requests that wait for it.</source>
        <translation>每个持锁者一根横条。实心：锁确实归它所有。斜线：它只是自以为持锁。空心：持锁者已不在，Redis 仍保留着锁。下方是等锁的请求。</translation>
    </message>
    <message>
        <source>held in Redis</source>
        <translation>在 Redis 中持锁</translation>
    </message>
    <message>
        <source>held</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>only believed</source>
        <translation>自以为持锁</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>more holders than rows</source>
        <translation>持锁者多于行数</translation>
    </message>
    <message>
        <source>inferred</source>
        <translation>推断</translation>
    </message>
    <message>
        <source>Two or more live holders believed in one lock.</source>
        <translation>两个或更多存活的请求都以为自己持有同一把锁。</translation>
    </message>
    <message>
        <source>wrong delete</source>
        <translation>误删</translation>
    </message>
    <message>
        <source>%1 overlaps</source>
        <translation>%1 次同时持锁</translation>
    </message>
    <message>
        <source>overlap</source>
        <translation>同时持锁</translation>
    </message>
    <message>
        <source>overlap %1</source>
        <translation>同时持锁 %1</translation>
    </message>
    <message>
        <source>It was not released.</source>
        <translation>没有被释放。</translation>
    </message>
    <message>
        <source>Its holder released it.</source>
        <translation>由持锁者释放。</translation>
    </message>
    <message>
        <source>Its lease ran out.</source>
        <translation>锁已过期。</translation>
    </message>
    <message>
        <source>Another request deleted it.</source>
        <translation>被另一个请求删除。</translation>
    </message>
    <message>
        <source>It was evicted, or deleted from outside.</source>
        <translation>被淘汰，或被外部删除。</translation>
    </message>
    <message>
        <source>It was lost with its server.</source>
        <translation>随服务器宕机而丢失。</translation>
    </message>
    <message>
        <source>How it ended is not known.</source>
        <translation>结束原因未知。</translation>
    </message>
    <message>
        <source>Held in Redis for %1</source>
        <translation>在 Redis 中持有 %1</translation>
    </message>
    <message>
        <source>Renewals: %1</source>
        <translation>续期 %1 次</translation>
    </message>
    <message>
        <source>The holder worked on without the lock.</source>
        <translation>持锁者丢锁后仍在继续执行。</translation>
    </message>
    <message>
        <source>The holder&apos;s node crashed.</source>
        <translation>持锁者所在的节点宕机了。</translation>
    </message>
    <message>
        <source>The holder finished without releasing it.</source>
        <translation>持锁者没有解锁就结束了。</translation>
    </message>
    <message>
        <source>%1 holders in turn</source>
        <translation>%1 个请求先后持锁</translation>
    </message>
    <message>
        <source>Zoom in to see each one.</source>
        <translation>放大可逐个查看。</translation>
    </message>
    <message>
        <source>Deleted the lock of request %1</source>
        <translation>误删了请求 %1 的锁</translation>
    </message>
    <message>
        <source>Renewal failed</source>
        <translation>续期失败</translation>
    </message>
    <message>
        <source>Lease renewed</source>
        <translation>已续期</translation>
    </message>
    <message>
        <source>no lock</source>
        <translation>没有锁</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>commands/s</source>
        <translation>命令/秒</translation>
    </message>
    <message>
        <source>primary</source>
        <translation>主节点</translation>
    </message>
    <message>
        <source>replica</source>
        <translation>从节点</translation>
    </message>
    <message>
        <source>down</source>
        <translation>宕机</translation>
    </message>
    <message>
        <source>promoted</source>
        <translation>升为主节点</translation>
    </message>
    <message>
        <source>Promoted to primary</source>
        <translation>已提升为主节点</translation>
    </message>
    <message>
        <source>Redlock %1</source>
        <translation>红锁 %1</translation>
    </message>
    <message>
        <source>Redis %1</source>
        <translation>Redis %1</translation>
    </message>
    <message>
        <source>Stale reads</source>
        <translation>读到旧值</translation>
    </message>
    <message>
        <source>Hatched: from a write to the last answer that still gave the version before it. Solid: answers past their logical expiry, which are old but may still be right.</source>
        <translation>斜线：从一次写入，到最后一次仍返回写入前版本的响应。实心：已逻辑过期的响应，它们不新，但可能仍然正确。</translation>
    </message>
    <message>
        <source>behind the row</source>
        <translation>落后于数据库</translation>
    </message>
    <message>
        <source>write</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>%1 stale windows</source>
        <translation>%1 个不一致窗口</translation>
    </message>
    <message>
        <source>%1: served v%2, row at v%3</source>
        <translation>%1：返回 v%2，库中 v%3</translation>
    </message>
    <message>
        <source>Key %1 was served at v%2 with the row at v%3</source>
        <translation>Key %1 返回的是 v%2，而库中已是 v%3</translation>
    </message>
    <message>
        <source>Stale reads: %1</source>
        <translation>读到旧值 %1 次</translation>
    </message>
    <message>
        <source>Key %1 was written: v%2</source>
        <translation>Key %1 被写入：v%2</translation>
    </message>
    <message>
        <source>write v%1</source>
        <translation>写入 v%1</translation>
    </message>
    <message>
        <source>A late fill put key %1 back to v%2</source>
        <translation>迟到的回填把 Key %1 改回了 v%2</translation>
    </message>
    <message>
        <source>overwritten with v%1</source>
        <translation>被 v%1 覆盖</translation>
    </message>
    <message>
        <source>%1 past expiry</source>
        <translation>%1 次读到过期值</translation>
    </message>
    <message>
        <source>Watchdog</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>The time that the lock has left in Redis. Each renewal by the holder&apos;s watchdog takes it back up to the lease.</source>
        <translation>锁在 Redis 中的剩余时间。看门狗每续期一次，它就回到完整的过期时间。</translation>
    </message>
    <message>
        <source>lock TTL</source>
        <translation>锁的 TTL</translation>
    </message>
    <message>
        <source>renewal</source>
        <translation>续期</translation>
    </message>
    <message>
        <source>a local lock has no TTL</source>
        <translation>本地锁没有 TTL</translation>
    </message>
    <message>
        <source>no TTL</source>
        <translation>无 TTL</translation>
    </message>
    <message>
        <source>TTL %1</source>
        <translation>TTL %1</translation>
    </message>
    <message>
        <source>%1, crashed</source>
        <translation>%1，已宕机</translation>
    </message>
    <message>
        <source>%1, never released</source>
        <translation>%1，一直未释放</translation>
    </message>
    <message>
        <source>peak in flight</source>
        <translation>并发峰值</translation>
    </message>
    <message>
        <source>no believer</source>
        <translation>无人认领</translation>
    </message>
    <message>
        <source>a lock on each node, none in Redis</source>
        <translation>各节点有本地锁，Redis 中没有锁</translation>
    </message>
    <message>
        <source>not taken</source>
        <translation>未加锁</translation>
    </message>
    <message>
        <source>%1 overlaps, %2</source>
        <translation>%1 次同时持锁，共 %2</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 内 %1 个</translation>
    </message>
    <message>
        <source>Each Redis server&apos;s role, and the commands that the nodes sent it. Every row has the scale of the first.</source>
        <translation>每台 Redis 的角色和各节点发给它的命令。各行的刻度与第一行相同。</translation>
    </message>
    <message>
        <source>expectations met</source>
        <translation>指标达标</translation>
    </message>
    <message>
        <source>expectation missed</source>
        <translation>指标未达标</translation>
    </message>
    <message>
        <source>not tested</source>
        <translation>未测到</translation>
    </message>
    <message>
        <source>The Lua script “%1”</source>
        <translation>Lua 脚本“%1”</translation>
    </message>
    <message>
        <source>%1 is here</source>
        <translation>%1 执行到这里</translation>
    </message>
    <message>
        <source>How the other variant begins to differ</source>
        <translation>另一个方案的不同之处（部分）</translation>
    </message>
    <message>
        <source>How the other variant differs</source>
        <translation>另一个方案的不同之处</translation>
    </message>
    <message>
        <source>Step %1 of %2</source>
        <translation>第 %1 步，共 %2 步</translation>
    </message>
    <message>
        <source>local hit %1</source>
        <translation>本地命中 %1</translation>
    </message>
    <message>
        <source>local hit</source>
        <translation>本地命中</translation>
    </message>
    <message>
        <source>queries a second</source>
        <translation>每秒查询数</translation>
    </message>
    <message>
        <source>queries at once</source>
        <translation>并发查询数</translation>
    </message>
    <message>
        <source>cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>old value</source>
        <translation>旧值</translation>
    </message>
    <message>
        <source>no row, no query</source>
        <translation>不存在，未查库</translation>
    </message>
    <message>
        <source>database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>no answer yet</source>
        <translation>尚未返回</translation>
    </message>
    <message>
        <source>Every request is drawn once, where it ended, in the colour of who answered it. Each bar is the mean over %1.</source>
        <translation>每个请求只画一次，画在它结束的时刻，颜色表示由谁应答。每根柱子是 %1 内的平均值。</translation>
    </message>
    <message>
        <source>Every request is drawn once, where it arrived, in the colour of who answered it. Each bar is the mean over %1.</source>
        <translation>每个请求只画一次，画在它到达的时刻，颜色表示由谁应答。每根柱子是 %1 内的平均值。</translation>
    </message>
    <message>
        <source>Lock TTL</source>
        <translation>锁的剩余时间</translation>
    </message>
    <message>
        <source>The time that the lock has left in Redis. Nothing renews it.</source>
        <translation>锁在 Redis 中的剩余时间。没有看门狗为它续期。</translation>
    </message>
    <message>
        <source>time left</source>
        <translation>剩余时间</translation>
    </message>
    <message>
        <source>no watchdog</source>
        <translation>没有看门狗</translation>
    </message>
    <message>
        <source>Fills</source>
        <translation>回填</translation>
    </message>
    <message>
        <source>The values stored in the cache, for all keys. The database was not seen, so each fill stands for the query before it.</source>
        <translation>回填的值，包括所有键。看不到数据库，因此每次回填代表它之前的那次查询。</translation>
    </message>
    <message>
        <source>fills in each bar</source>
        <translation>每根柱的回填次数</translation>
    </message>
    <message>
        <source>no cache was recognised</source>
        <translation>没有识别出缓存</translation>
    </message>
    <message>
        <source>No release was seen.</source>
        <translation>没有看到释放。</translation>
    </message>
    <message>
        <source>virtual clock</source>
        <translation>虚拟时钟</translation>
    </message>
    <message>
        <source>grants</source>
        <translation>加锁成功</translation>
    </message>
    <message>
        <source>refusals</source>
        <translation>加锁被拒</translation>
    </message>
    <message>
        <source>renewals</source>
        <translation>续期</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 (first lines)</source>
        <translation>%1（前几行）</translation>
    </message>
    <message>
        <source>You made no prediction, so this run does not complete the lesson.</source>
        <translation>你跳过了预测，所以这一课不算完成。</translation>
    </message>
    <message>
        <source>The answer is %1. %2</source>
        <translation>答案是 %1：%2</translation>
    </message>
    <message>
        <source>Or type a what-if and press Enter</source>
        <translation>也可以自己改个值，按回车运行</translation>
    </message>
    <message>
        <source>Run it with production values</source>
        <translation>用线上的真实参数运行</translation>
    </message>
    <message>
        <source>As written</source>
        <translation>改动之前</translation>
    </message>
    <message>
        <source>With the change</source>
        <translation>改动之后</translation>
    </message>
    <message>
        <source>%1, on the virtual clock</source>
        <translation>%1（虚拟时钟）</translation>
    </message>
    <message>
        <source>This machine was too busy for these timings to be trusted.</source>
        <translation>本机太忙，这些耗时数据不可信。</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>In production</source>
        <translation>在线上</translation>
    </message>
    <message>
        <source>The interviewer goes on</source>
        <translation>面试官追问</translation>
    </message>
    <message>
        <source>✓ You predicted it: %1</source>
        <translation>✓ 预测正确：%1</translation>
    </message>
    <message>
        <source>✗ Not what you predicted: %1</source>
        <translation>✗ 和你的预测不一样，你的答案是 %1</translation>
    </message>
    <message>
        <source>against</source>
        <translation>对</translation>
    </message>
    <message>
        <source>Cache stampedes, lesson by lesson</source>
        <translation>一课一课学懂缓存击穿</translation>
    </message>
    <message>
        <source>Predict, then step through what happened. Every picture and figure was recorded by CacheStorm from a run on real Redis.</source>
        <translation>先预测，再一步一步看发生了什么。每张图、每个数字都由 CacheStorm 在真实的 Redis 上运行后录制。</translation>
    </message>
    <message>
        <source>Open this file in a web browser from 2023 or later, with scripts allowed.</source>
        <translation>请用 2023 年以后的浏览器打开这个文件，并允许运行脚本。</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Predict</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Watch</source>
        <translation>观察</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>动手试试</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>Open in the lab</source>
        <translation>在实验室中打开</translation>
    </message>
    <message>
        <source>Leave (Esc)</source>
        <translation>退出（Esc）</translation>
    </message>
    <message>
        <source>Recorded</source>
        <translation>录制回放</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Run it again</source>
        <translation>再运行一次</translation>
    </message>
    <message>
        <source>Run it and see</source>
        <translation>运行看看</translation>
    </message>
    <message>
        <source>Why?</source>
        <translation>为什么？</translation>
    </message>
    <message>
        <source>Run the change</source>
        <translation>改了再跑一次</translation>
    </message>
    <message>
        <source>Next lesson</source>
        <translation>下一课</translation>
    </message>
    <message>
        <source>All lessons</source>
        <translation>全部课程</translation>
    </message>
    <message>
        <source>Skip the prediction</source>
        <translation>跳过预测</translation>
    </message>
    <message>
        <source>Show the rehearsal</source>
        <translation>播放彩排记录</translation>
    </message>
    <message>
        <source>Open the console</source>
        <translation>打开控制台</translation>
    </message>
    <message>
        <source>A time, as 250 ms</source>
        <translation>一个时长，如 250 ms</translation>
    </message>
    <message>
        <source>A share, as 25%</source>
        <translation>一个比例，如 25%</translation>
    </message>
    <message>
        <source>A number</source>
        <translation>一个数字</translation>
    </message>
    <message>
        <source>Within %1 counts as right.</source>
        <translation>误差在 %1 以内就算对。</translation>
    </message>
    <message>
        <source>Only the exact number counts as right.</source>
        <translation>数字要完全一致才算对。</translation>
    </message>
    <message>
        <source>Who answered each one.</source>
        <translation>每个请求的结果是谁给的。</translation>
    </message>
    <message>
        <source>The queries that get past the cache.</source>
        <translation>缓存没挡住、打到数据库的查询。</translation>
    </message>
    <message>
        <source>How long an answer took.</source>
        <translation>等多久才拿到结果。</translation>
    </message>
    <message>
        <source>Who holds it, and how many wait.</source>
        <translation>谁拿着锁，有多少请求在等。</translation>
    </message>
    <message>
        <source>The time that the lock has left. A renewal tops it up.</source>
        <translation>锁还剩多久过期；每续期一次就补满。</translation>
    </message>
    <message>
        <source>Answers that gave old data after the row had changed.</source>
        <translation>数据库已经改了，返回的却还是旧数据。</translation>
    </message>
    <message>
        <source>While it is open, no query is sent.</source>
        <translation>熔断期间不再查数据库。</translation>
    </message>
    <message>
        <source>Which are up, and the commands that they get.</source>
        <translation>哪些还活着，各收到多少命令。</translation>
    </message>
    <message>
        <source>%1 users</source>
        <translation>%1 个用户</translation>
    </message>
    <message>
        <source>%1 a second</source>
        <translation>每秒 %1 个</translation>
    </message>
    <message>
        <source>%1 in all</source>
        <translation>一共 %1 个</translation>
    </message>
    <message>
        <source>for %1 keys</source>
        <translation>访问 %1 个 Key</translation>
    </message>
    <message>
        <source>for one key</source>
        <translation>访问同一个 Key</translation>
    </message>
    <message>
        <source>cache: empty at first</source>
        <translation>缓存：一开始是空的</translation>
    </message>
    <message>
        <source>cache: holds the value</source>
        <translation>缓存：已有数据</translation>
    </message>
    <message>
        <source>no lock here</source>
        <translation>这里没有锁</translation>
    </message>
    <message>
        <source>lock: no lease</source>
        <translation>锁：永不过期</translation>
    </message>
    <message>
        <source>lock: %1, renewed</source>
        <translation>锁：%1，自动续期</translation>
    </message>
    <message>
        <source>lock: %1 lease</source>
        <translation>锁：%1 后过期</translation>
    </message>
    <message>
        <source>Your service</source>
        <translation>你的服务</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 个节点</translation>
    </message>
    <message>
        <source>%1 nodes</source>
        <translation>%1 个节点</translation>
    </message>
    <message>
        <source>runs the code</source>
        <translation>运行这段代码</translation>
    </message>
    <message>
        <source>a query takes %1</source>
        <translation>查一次要 %1</translation>
    </message>
    <message>
        <source>%1 more events</source>
        <translation>还有 %1 个事件</translation>
    </message>
    <message>
        <source>Request %1 arrives</source>
        <translation>请求 %1 到达</translation>
    </message>
    <message>
        <source>%1, for %2</source>
        <translation>%1，持续 %2</translation>
    </message>
    <message>
        <source>midway</source>
        <translation>中途</translation>
    </message>
    <message>
        <source>1 query running</source>
        <translation>1 个查询在执行</translation>
    </message>
    <message>
        <source>%1 queries running</source>
        <translation>%1 个查询在执行</translation>
    </message>
    <message>
        <source>requests get no answer</source>
        <translation>请求拿不到结果</translation>
    </message>
    <message>
        <source>answers are stale</source>
        <translation>返回的是旧数据</translation>
    </message>
    <message>
        <source>the cache answers</source>
        <translation>缓存命中</translation>
    </message>
    <message>
        <source>no query running</source>
        <translation>没有在查库</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>The run is over.</source>
        <translation>运行结束。</translation>
    </message>
    <message>
        <source>Every variant gets the same requests.</source>
        <translation>每种方案收到的请求完全相同。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
    <message>
        <source>the database runs %1 queries at once, and %2 more queue.</source>
        <translation>数据库同时在跑 %1 个查询，还有 %2 个在排队。</translation>
    </message>
    <message>
        <source>the database runs %1 queries at once.</source>
        <translation>数据库同时在跑 %1 个查询。</translation>
    </message>
    <message>
        <source>%1 requests are waiting.</source>
        <translation>%1 个请求在等待。</translation>
    </message>
    <message>
        <source>a query has returned and filled the cache.</source>
        <translation>查询返回，缓存已回填。</translation>
    </message>
    <message>
        <source>A request arrives</source>
        <translation>一个请求到达</translation>
    </message>
    <message>
        <source>%1 requests arrive at once</source>
        <translation>%1 个请求同时到达</translation>
    </message>
    <message>
        <source>Every key expires</source>
        <translation>所有 Key 同时过期</translation>
    </message>
    <message>
        <source>The hot key expires</source>
        <translation>热点 Key 过期</translation>
    </message>
    <message>
        <source>The row changes in the database</source>
        <translation>数据库里的数据改了</translation>
    </message>
    <message>
        <source>The database starts to fail</source>
        <translation>数据库开始报错</translation>
    </message>
    <message>
        <source>A request stalls</source>
        <translation>一个请求卡住</translation>
    </message>
    <message>
        <source>A node pauses</source>
        <translation>一个节点停顿</translation>
    </message>
    <message>
        <source>A node crashes</source>
        <translation>一个节点宕机</translation>
    </message>
    <message>
        <source>A node is cut off from Redis</source>
        <translation>一个节点连不上 Redis</translation>
    </message>
    <message>
        <source>A node&apos;s clock goes wrong</source>
        <translation>一个节点的时钟不准</translation>
    </message>
    <message>
        <source>The replicas are cut off</source>
        <translation>主从复制中断</translation>
    </message>
    <message>
        <source>Redis goes down</source>
        <translation>Redis 宕机</translation>
    </message>
    <message>
        <source>It is running now, on real Redis.</source>
        <translation>正在真实的 Redis 上运行。</translation>
    </message>
    <message>
        <source>The run stopped before its end.</source>
        <translation>运行没跑完就停了。</translation>
    </message>
    <message>
        <source>Show the Java</source>
        <translation>看 Java 代码</translation>
    </message>
    <message>
        <source>Show the Lua</source>
        <translation>看 Lua 脚本</translation>
    </message>
    <message>
        <source>No request took the lock or queried.</source>
        <translation>没有请求拿到锁，也没有请求查库。</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Command by command</source>
        <translation>逐条看命令</translation>
    </message>
    <message>
        <source>Show the tracks</source>
        <translation>看时间线</translation>
    </message>
    <message>
        <source>The time that the lock has left.</source>
        <translation>锁还剩多久过期。</translation>
    </message>
</context>
<context>
    <name>cachestorm::CheckView</name>
    <message>
        <source>Does your own code survive?</source>
        <translation>你自己的代码扛得住吗？</translation>
    </message>
    <message>
        <source>CacheStorm starts your program as it is, on a private Redis, and watches every command. The check then does each of these to it:</source>
        <translation>CacheStorm 会原样启动你的程序，让它连接一个私有的 Redis，并观察每一条命令。随后的检查会逐项这样对待它：</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动……</translation>
    </message>
    <message>
        <source>Stopped before the end</source>
        <translation>已提前停止</translation>
    </message>
    <message>
        <source>The program answers, and uses this Redis.</source>
        <translation>程序有响应，并且用的是这个 Redis。</translation>
    </message>
    <message>
        <source>Export the report…</source>
        <translation>导出报告……</translation>
    </message>
    <message>
        <source>Show it on the timeline</source>
        <translation>在时间线上查看</translation>
    </message>
    <message>
        <source>Export the check</source>
        <translation>导出检查结果</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
</context>
<context>
    <name>cachestorm::ConnectionDialog</name>
    <message>
        <source>Test</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Leave an address empty to use private servers. On your own, a storm touches only its own keys and table, and removes them afterwards. Nothing typed here is saved.</source>
        <translation>地址留空则使用私有服务器。在你自己的服务器上，运行只会读写它自己的 Key 和表，结束后即删除。这里输入的内容不会被保存。</translation>
    </message>
    <message>
        <source>Redis</source>
        <translation>Redis</translation>
    </message>
    <message>
        <source>rediss:// uses TLS and redis+sentinel:// uses Sentinel. A Cluster is detected.</source>
        <translation>rediss:// 表示 TLS，redis+sentinel:// 表示哨兵。集群会自动识别。</translation>
    </message>
    <message>
        <source>MySQL</source>
        <translation>MySQL</translation>
    </message>
    <message>
        <source>The system&apos;s certificates</source>
        <translation>系统证书</translation>
    </message>
    <message>
        <source>The installed redis-server</source>
        <translation>已安装的 redis-server</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>不限</translation>
    </message>
    <message>
        <source>CA file for TLS</source>
        <translation>TLS 的 CA 文件</translation>
    </message>
    <message>
        <source>Most commands a second</source>
        <translation>每秒命令数上限</translation>
    </message>
    <message>
        <source>Program for private servers</source>
        <translation>私有服务器程序</translation>
    </message>
    <message>
        <source>Its password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
    <message>
        <source>The next run uses these servers.</source>
        <translation>下次运行将使用这些服务器。</translation>
    </message>
</context>
<context>
    <name>cachestorm::ConsolePanel</name>
    <message>
        <source>Console</source>
        <translation>控制台</translation>
    </message>
    <message>
        <source>Guided snippets…</source>
        <translation>引导示例…</translation>
    </message>
    <message>
        <source>Whose Redis</source>
        <translation>哪个方案的 Redis</translation>
    </message>
    <message>
        <source>Each variant has a Redis of its own.</source>
        <translation>每个方案都有独立的 Redis。</translation>
    </message>
    <message>
        <source>A Redis command, then Enter</source>
        <translation>输入 Redis 命令，按回车执行</translation>
    </message>
    <message>
        <source>This is a private Redis, emptied at the start of each run. Administrative commands are refused.</source>
        <translation>这是私有的 Redis，每次运行开始时都会清空。管理类命令会被拒绝。</translation>
    </message>
    <message>
        <source>%1 of %2. %3</source>
        <translation>第 %1 步，共 %2 步。%3</translation>
    </message>
    <message>
        <source>That was the last step. Choose another snippet, or type your own.</source>
        <translation>这是最后一步。可以换一个示例，或自己输入命令。</translation>
    </message>
</context>
<context>
    <name>cachestorm::EmptyView</name>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Run the storm</source>
        <translation>开始运行</translation>
    </message>
    <message>
        <source>Preparing the storm</source>
        <translation>正在准备运行</translation>
    </message>
    <message>
        <source>The storm could not start</source>
        <translation>无法开始运行</translation>
    </message>
    <message>
        <source>You can still edit the scenario, or open a recording and replay it.</source>
        <translation>你仍可以编辑场景，或打开运行记录进行回放。</translation>
    </message>
</context>
<context>
    <name>cachestorm::EntryDialog</name>
    <message>
        <source>Every variant</source>
        <translation>全部方案</translation>
    </message>
    <message>
        <source>In</source>
        <translation>方案</translation>
    </message>
</context>
<context>
    <name>cachestorm::EntryList</name>
    <message>
        <source>EVENTS</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Add an event…</source>
        <translation>添加事件…</translation>
    </message>
    <message>
        <source>EXPECTATIONS</source>
        <translation>预期</translation>
    </message>
    <message>
        <source>Add an expectation…</source>
        <translation>添加预期…</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>The scenario’s text has %1 more.</source>
        <translation>另有 %1 条，见场景文本。</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>编辑 %1</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>删除 %1</translation>
    </message>
</context>
<context>
    <name>cachestorm::EventDialog</name>
    <message>
        <source>A burst of requests</source>
        <translation>突发请求</translation>
    </message>
    <message>
        <source>Change a setting</source>
        <translation>修改参数</translation>
    </message>
    <message>
        <source>Evict a key</source>
        <translation>淘汰一个键</translation>
    </message>
    <message>
        <source>Lose a message</source>
        <translation>丢失消息</translation>
    </message>
    <message>
        <source>Put a clock wrong</source>
        <translation>时钟偏移</translation>
    </message>
    <message>
        <source>at the step %1</source>
        <translation>在步骤 %1</translation>
    </message>
    <message>
        <source>Every key, not only the hot one</source>
        <translation>所有 Key，而不只是热点 Key</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>None: it happens at that time</source>
        <translation>不等待：到时间就发生</translation>
    </message>
    <message>
        <source>At once</source>
        <translation>立即</translation>
    </message>
    <message>
        <source>The holder&apos;s</source>
        <translation>持锁者所在节点</translation>
    </message>
    <message>
        <source>To the end of the run</source>
        <translation>直到运行结束</translation>
    </message>
    <message>
        <source>What</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>Then wait for a step</source>
        <translation>再等到某一步</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>How many</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>To</source>
        <translation>设为</translation>
    </message>
    <message>
        <source>Gradually, over</source>
        <translation>渐变时长</translation>
    </message>
    <message>
        <source>For</source>
        <translation>持续</translation>
    </message>
</context>
<context>
    <name>cachestorm::ExpectationDialog</name>
    <message>
        <source>%1 is found</source>
        <translation>出现 %1</translation>
    </message>
    <message>
        <source>%1 is not found</source>
        <translation>不出现 %1</translation>
    </message>
    <message>
        <source>Expectation</source>
        <translation>预期</translation>
    </message>
    <message>
        <source>Absent</source>
        <translation>不出现</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>出现</translation>
    </message>
    <message>
        <source>Such as 0, &lt; 20 or 1..3</source>
        <translation>例如 0、&lt; 20 或 1..3</translation>
    </message>
    <message>
        <source>What</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Must be</source>
        <translation>应为</translation>
    </message>
</context>
<context>
    <name>cachestorm::ExploreDialog</name>
    <message>
        <source>Back to my scenario</source>
        <translation>回到我的场景</translation>
    </message>
    <message>
        <source>Try to break it</source>
        <translation>试着攻破它</translation>
    </message>
    <message>
        <source>A few requests are run against these settings in many orders, with up to two faults. Click a red line to watch it happen.</source>
        <translation>让少量请求按各种先后顺序在这些设置下运行，并加入最多两个故障。点击红色的行，看问题如何发生。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Search longer</source>
        <translation>继续搜索更久</translation>
    </message>
</context>
<context>
    <name>cachestorm::FileCommands</name>
    <message>
        <source>Edit the scenario as text…</source>
        <translation>以文本方式编辑场景…</translation>
    </message>
    <message>
        <source>Save the scenario</source>
        <translation>保存场景</translation>
    </message>
    <message>
        <source>Save the scenario as…</source>
        <translation>场景另存为…</translation>
    </message>
    <message>
        <source>Save the scenario as played…</source>
        <translation>保存场景及手动操作…</translation>
    </message>
    <message>
        <source>Copy the figure</source>
        <translation>复制图表</translation>
    </message>
    <message>
        <source>The figure is on the clipboard.</source>
        <translation>图表已复制到剪贴板。</translation>
    </message>
    <message>
        <source>Servers…</source>
        <translation>服务器…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Stop and save the recording…</source>
        <translation>停止并保存运行记录…</translation>
    </message>
    <message>
        <source>Save the recording…</source>
        <translation>保存运行记录…</translation>
    </message>
    <message>
        <source>New scenario</source>
        <translation>新建场景</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Run a built-in scenario</source>
        <translation>运行内置场景</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>What is in view, as PNG…</source>
        <translation>当前视图（PNG）…</translation>
    </message>
    <message>
        <source>PNG images</source>
        <translation>PNG 图片</translation>
    </message>
    <message>
        <source>What is in view, as SVG…</source>
        <translation>当前视图（SVG）…</translation>
    </message>
    <message>
        <source>SVG drawings</source>
        <translation>SVG 矢量图</translation>
    </message>
    <message>
        <source>What is in view, as PDF…</source>
        <translation>当前视图（PDF）…</translation>
    </message>
    <message>
        <source>PDF documents</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>The time series, as CSV…</source>
        <translation>时间序列（CSV）…</translation>
    </message>
    <message>
        <source>CSV tables</source>
        <translation>CSV 表格</translation>
    </message>
    <message>
        <source>A report, as HTML…</source>
        <translation>报告（HTML）…</translation>
    </message>
    <message>
        <source>Web pages</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>Save the recording</source>
        <translation>保存运行记录</translation>
    </message>
    <message>
        <source>Recordings</source>
        <translation>运行记录</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Scenarios, recordings and logs</source>
        <translation>场景、运行记录和日志</translation>
    </message>
</context>
<context>
    <name>cachestorm::FindingsPanel</name>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>FINDINGS</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>FINDINGS (%1)</source>
        <translation>诊断（%1）</translation>
    </message>
    <message>
        <source>Nothing has gone wrong so far. Press P to pause the lock&apos;s holder.</source>
        <translation>目前一切正常。按 P 可以让持锁者停顿。</translation>
    </message>
    <message>
        <source>This run has no findings.</source>
        <translation>本次运行没有发现问题。</translation>
    </message>
    <message>
        <source>What goes wrong in a run is listed here, with its cause and fix.</source>
        <translation>运行中出现的问题会列在这里，并给出原因和解决办法。</translation>
    </message>
</context>
<context>
    <name>cachestorm::FixBar</name>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Try in real time</source>
        <translation>按真实时间验证</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Run the fix as a variant beside this one</source>
        <translation>把修复作为一个方案，与当前方案并排运行</translation>
    </message>
    <message>
        <source>Change this variant&apos;s settings and run it again</source>
        <translation>修改这个方案的设置并重新运行</translation>
    </message>
</context>
<context>
    <name>cachestorm::FlowView</name>
    <message>
        <source>Flow</source>
        <translation>请求流向</translation>
    </message>
</context>
<context>
    <name>cachestorm::HelpCommands</name>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>About CacheStorm</source>
        <translation>关于 CacheStorm</translation>
    </message>
    <message>
        <source>On the timeline: the wheel zooms, a drag pans, a drag with Shift selects, and a click inspects.</source>
        <translation>在时间线上：滚轮缩放，拖动平移，按住 Shift 拖动可选择范围，点击查看详情。</translation>
    </message>
    <message>
        <source>CacheStorm %1 shows cache stampedes on real Redis.

Redis, its failovers and the database&apos;s rows are real. The nodes are coroutines in one process, and query time, capacity and link delay are added.

It is free software under the GNU General Public License, version 3 or later.</source>
        <translation>CacheStorm %1 在真实的 Redis 上演示缓存击穿。

Redis、它的故障转移和数据库中的数据行都是真实的。节点是同一进程里的协程，查询耗时、并发能力和网络延迟是附加的。

本程序是自由软件，遵循 GNU 通用公共许可证第 3 版或更高版本。</translation>
    </message>
</context>
<context>
    <name>cachestorm::HtmlReport</name>
    <message>
        <source>CacheStorm report</source>
        <translation>CacheStorm 报告</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Theory beside measurement</source>
        <translation>理论与实测对照</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>What is real and what is added</source>
        <translation>哪些是真实的，哪些是模拟的</translation>
    </message>
    <message>
        <source>Expectations missed: %1 of %2. Findings: %3.</source>
        <translation>%2 项预期中有 %1 项未满足。发现 %3 个问题。</translation>
    </message>
    <message>
        <source>Every expectation was met. Findings: %1.</source>
        <translation>所有预期均已满足。发现 %1 个问题。</translation>
    </message>
    <message>
        <source>The scenario sets no expectations. Findings: %1.</source>
        <translation>该场景没有设置预期。发现 %1 个问题。</translation>
    </message>
    <message>
        <source>The machine lagged during this run, so its timings are inconclusive.</source>
        <translation>运行期间本机出现卡顿，耗时数据不足以下结论。</translation>
    </message>
    <message>
        <source>✓ expected %1</source>
        <translation>✓ 预期 %1</translation>
    </message>
    <message>
        <source>✗ expected %1</source>
        <translation>✗ 预期 %1</translation>
    </message>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>The other metrics</source>
        <translation>其他指标</translation>
    </message>
    <message>
        <source>The whole run.</source>
        <translation>完整的运行过程。</translation>
    </message>
    <message>
        <source>Close-up at %1: %2</source>
        <translation>%1 处的局部放大：%2</translation>
    </message>
    <message>
        <source>%1 times, first at %2</source>
        <translation>共 %1 次，首次在 %2</translation>
    </message>
    <message>
        <source>At %1</source>
        <translation>时刻 %1</translation>
    </message>
    <message>
        <source>The recording proves no problem.</source>
        <translation>运行记录中没有可以证实的问题。</translation>
    </message>
    <message>
        <source>Quantity</source>
        <translation>项目</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>理论值</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>实测值</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Other settings, left at their defaults</source>
        <translation>其他保持默认值的参数</translation>
    </message>
    <message>
        <source>to the end</source>
        <translation>持续到结束</translation>
    </message>
    <message>
        <source>for %1</source>
        <translation>持续 %1</translation>
    </message>
    <message>
        <source>%1 more, in the recording</source>
        <translation>另有 %1 项，见运行记录</translation>
    </message>
    <message>
        <source>Real: every Redis command and reply, lock, expiry and failover, and the rows in the database.</source>
        <translation>真实的：每条 Redis 命令及其响应、锁、过期、故障转移，以及数据库中的数据行。</translation>
    </message>
    <message>
        <source>It ran on %1 and %2.</source>
        <translation>运行于 %1 和 %2。</translation>
    </message>
    <message>
        <source>Each variant had a Redis of its own, on the same machine as the load.</source>
        <translation>每个方案各用一个独立的 Redis，与负载在同一台机器上。</translation>
    </message>
    <message>
        <source>The Redis was not started by CacheStorm: any variants shared it, and who held a lock is inferred from its replies.</source>
        <translation>Redis 不是由 CacheStorm 启动的：各方案共用它，锁的持有者是根据响应推断的。</translation>
    </message>
    <message>
        <source>The database was not started by CacheStorm, and any variants shared it.</source>
        <translation>数据库不是由 CacheStorm 启动的，各方案共用它。</translation>
    </message>
    <message>
        <source>Added: the query time, the database&apos;s capacity and the delay on the way to Redis are settings.</source>
        <translation>附加的：查询耗时、数据库并发能力和访问 Redis 的延迟由参数设定。</translation>
    </message>
    <message>
        <source>Simulated: the nodes and their threads are coroutines in one process, so a pause, a crash or a partition holds back or drops their work.</source>
        <translation>模拟的：节点及其线程是同一进程里的协程，停顿、宕机和网络分区通过挂起或丢弃它们的任务来实现。</translation>
    </message>
    <message>
        <source>Latency is counted from each request&apos;s planned arrival. Percentiles are within 1%.</source>
        <translation>延迟从每个请求的计划到达时刻算起。分位数误差在 1% 以内。</translation>
    </message>
    <message>
        <source>Swipe sideways for the other variants.</source>
        <translation>左右滑动可查看其他方案。</translation>
    </message>
    <message>
        <source>Findings: %1.</source>
        <translation>诊断：%1 条。</translation>
    </message>
    <message>
        <source>virtual clock</source>
        <translation>虚拟时钟</translation>
    </message>
    <message>
        <source>real time</source>
        <translation>真实时间</translation>
    </message>
</context>
<context>
    <name>cachestorm::InjectCommands</name>
    <message>
        <source>Inject</source>
        <translation>注入</translation>
    </message>
    <message>
        <source>Inject with options…</source>
        <translation>自定义注入…</translation>
    </message>
</context>
<context>
    <name>cachestorm::InjectDialog</name>
    <message>
        <source>Inject</source>
        <translation>注入</translation>
    </message>
    <message>
        <source>Every variant that it suits</source>
        <translation>所有适用的方案</translation>
    </message>
    <message>
        <source>The holder&apos;s</source>
        <translation>持锁者所在节点</translation>
    </message>
    <message>
        <source>To the end of the run</source>
        <translation>直到运行结束</translation>
    </message>
    <message>
        <source>What</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>In</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>When</source>
        <translation>时机</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>How many</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>To</source>
        <translation>设为</translation>
    </message>
    <message>
        <source>For</source>
        <translation>持续</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>立即</translation>
    </message>
    <message>
        <source>When a request misses the cache</source>
        <translation>请求未命中缓存时</translation>
    </message>
    <message>
        <source>Between the lock&apos;s SETNX and EXPIRE</source>
        <translation>加锁的 SETNX 与 EXPIRE 之间</translation>
    </message>
    <message>
        <source>When a request gets the lock</source>
        <translation>请求拿到锁时</translation>
    </message>
    <message>
        <source>Between the limiter&apos;s INCR and EXPIRE</source>
        <translation>限流的 INCR 与 EXPIRE 之间</translation>
    </message>
    <message>
        <source>When a request has loaded the row</source>
        <translation>请求查到数据后</translation>
    </message>
    <message>
        <source>When a request has filled the cache</source>
        <translation>请求回填缓存后</translation>
    </message>
    <message>
        <source>Between the unlock&apos;s GET and DEL</source>
        <translation>解锁的 GET 与 DEL 之间</translation>
    </message>
    <message>
        <source>When a request has unlocked</source>
        <translation>请求解锁后</translation>
    </message>
</context>
<context>
    <name>cachestorm::Inspector</name>
    <message>
        <source>The same in Java</source>
        <translation>对应的 Java 代码</translation>
    </message>
    <message>
        <source>Requests that held no lock are sampled. One still under way appears when it ends.</source>
        <translation>没有持过锁的请求是抽样记录的。尚未结束的请求会在结束后出现。</translation>
    </message>
    <message>
        <source>These requests cannot be read</source>
        <translation>无法读取这些请求</translation>
    </message>
    <message>
        <source>Look inside a request</source>
        <translation>查看请求内部</translation>
    </message>
    <message>
        <source>Click a lock bar, a mark or any moment on the timeline to see the requests there, their Redis commands and the same logic in Java.</source>
        <translation>点击时间线上的持锁条、标记或任意时刻，即可查看当时的请求、它们的 Redis 命令和对应的 Java 代码。</translation>
    </message>
    <message>
        <source>No request was recorded at %1 s</source>
        <translation>%1 s 时没有记录到请求</translation>
    </message>
    <message>
        <source>Requests at %1 s · %2</source>
        <translation>%1 s 时的请求 · %2</translation>
    </message>
    <message>
        <source>Some requests at %1 s · %2</source>
        <translation>%1 s 时的部分请求 · %2</translation>
    </message>
    <message>
        <source>key %1</source>
        <translation>Key %1</translation>
    </message>
</context>
<context>
    <name>cachestorm::KeyChooser</name>
    <message>
        <source>The key that the lock tracks follow</source>
        <translation>锁相关的轨道显示哪个 Key</translation>
    </message>
    <message>
        <source>Most troubled key</source>
        <translation>问题最多的 Key</translation>
    </message>
    <message>
        <source>The global lock</source>
        <translation>全局锁</translation>
    </message>
    <message>
        <source>Key %1</source>
        <translation>Key %1</translation>
    </message>
</context>
<context>
    <name>cachestorm::LessonCommands</name>
    <message>
        <source>Present this lesson</source>
        <translation>演示本课</translation>
    </message>
    <message>
        <source>Start this lesson over</source>
        <translation>重新开始这一课</translation>
    </message>
    <message>
        <source>Choose a playlist…</source>
        <translation>编排播放列表…</translation>
    </message>
    <message>
        <source>Present the playlist</source>
        <translation>放映播放列表</translation>
    </message>
    <message>
        <source>Export this lesson…</source>
        <translation>导出这一课…</translation>
    </message>
    <message>
        <source>Export the playlist…</source>
        <translation>导出播放列表…</translation>
    </message>
    <message>
        <source>Export the whole course…</source>
        <translation>导出全部课程…</translation>
    </message>
    <message>
        <source>Keep this run as the rehearsal</source>
        <translation>把本次运行存为彩排记录</translation>
    </message>
    <message>
        <source>Attach a recording…</source>
        <translation>关联运行记录…</translation>
    </message>
    <message>
        <source>Attach a recording</source>
        <translation>关联运行记录</translation>
    </message>
    <message>
        <source>Recordings</source>
        <translation>运行记录</translation>
    </message>
    <message>
        <source>Detach the rehearsal</source>
        <translation>取消关联彩排记录</translation>
    </message>
    <message>
        <source>Run it live</source>
        <translation>现场运行</translation>
    </message>
    <message>
        <source>Export slides</source>
        <translation>导出幻灯片</translation>
    </message>
    <message>
        <source>Web pages</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>PDF documents</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>Recording lesson %1 of %2…</source>
        <translation>正在录制第 %1 课，共 %2 课…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
</context>
<context>
    <name>cachestorm::LibraryPage</name>
    <message>
        <source>Library</source>
        <translation>课程库</translation>
    </message>
    <message>
        <source>Lessons</source>
        <translation>课程</translation>
    </message>
    <message>
        <source>Each asks one question. You predict, and a run on real Redis settles it. Done so far: %1 of %2.</source>
        <translation>每课一个问题：你先预测，再在真实的 Redis 上运行见分晓。已完成 %1 课，共 %2 课。</translation>
    </message>
    <message>
        <source>Start with lesson 1</source>
        <translation>从第 1 课开始</translation>
    </message>
    <message>
        <source>Go on with lesson %1</source>
        <translation>继续第 %1 课</translation>
    </message>
    <message>
        <source>Open a folder of lessons…</source>
        <translation>打开课程文件夹…</translation>
    </message>
    <message>
        <source>Open lessons</source>
        <translation>打开课程</translation>
    </message>
    <message>
        <source>Export a revision sheet…</source>
        <translation>导出复习提纲…</translation>
    </message>
    <message>
        <source>Take off this list</source>
        <translation>从列表中移除</translation>
    </message>
    <message>
        <source>✓ predicted</source>
        <translation>✓ 预测正确</translation>
    </message>
    <message>
        <source>✗ missed</source>
        <translation>✗ 预测错误</translation>
    </message>
    <message>
        <source>seen</source>
        <translation>已看过</translation>
    </message>
    <message>
        <source>RECENT FILES</source>
        <translation>最近的文件</translation>
    </message>
</context>
<context>
    <name>cachestorm::ListingView</name>
    <message>
        <source>The same in Java</source>
        <translation>对应的 Java 代码</translation>
    </message>
</context>
<context>
    <name>cachestorm::LogPanel</name>
    <message>
        <source>To follow other keys, use cachestorm watch with --key, --lock and --save, and open that recording.</source>
        <translation>要跟踪其他键，请运行带 --key、--lock 和 --save 的 cachestorm watch，再打开生成的运行记录。</translation>
    </message>
</context>
<context>
    <name>cachestorm::ManualEvent</name>
    <message>
        <source>Expire the hot key</source>
        <translation>让热点 Key 过期</translation>
    </message>
    <message>
        <source>Expire</source>
        <translation>过期</translation>
    </message>
    <message>
        <source>The hot key&apos;s time runs out now.</source>
        <translation>热点 Key 立即过期。</translation>
    </message>
    <message>
        <source>Write the hot row</source>
        <translation>更新热点行</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>The hot row gets a new version in the database.</source>
        <translation>数据库中的热点行更新为新版本。</translation>
    </message>
    <message>
        <source>Slow the database</source>
        <translation>让数据库变慢</translation>
    </message>
    <message>
        <source>Slow DB</source>
        <translation>慢查询</translation>
    </message>
    <message>
        <source>For a while, queries take at least three times as long.</source>
        <translation>一段时间内，查询耗时至少变为三倍。</translation>
    </message>
    <message>
        <source>Pause the lock&apos;s holder</source>
        <translation>让持锁者停顿</translation>
    </message>
    <message>
        <source>Pause holder</source>
        <translation>持锁者停顿</translation>
    </message>
    <message>
        <source>Its node stops for longer than the lease, watchdog and all, as in a long GC.</source>
        <translation>它的节点连同看门狗一起停顿，时间超过锁的过期时间，就像一次长时间的 GC。</translation>
    </message>
    <message>
        <source>Crash the lock&apos;s holder</source>
        <translation>让持锁者宕机</translation>
    </message>
    <message>
        <source>Crash holder</source>
        <translation>持锁者宕机</translation>
    </message>
    <message>
        <source>Its node dies without unlocking, and restarts later.</source>
        <translation>它的节点没解锁就宕掉，稍后重启。</translation>
    </message>
    <message>
        <source>Send a burst of requests</source>
        <translation>发送突发请求</translation>
    </message>
    <message>
        <source>Many requests arrive at once.</source>
        <translation>大量请求同时到达。</translation>
    </message>
    <message>
        <source>Expire every key</source>
        <translation>让全部 Key 过期</translation>
    </message>
    <message>
        <source>The time of all keys runs out at once.</source>
        <translation>所有 Key 同时过期。</translation>
    </message>
    <message>
        <source>Hang the holder&apos;s thread</source>
        <translation>让持锁线程卡死</translation>
    </message>
    <message>
        <source>One request gets stuck, while its watchdog goes on renewing.</source>
        <translation>一个请求卡住，而它的看门狗仍在续期。</translation>
    </message>
    <message>
        <source>Cut the holder off from Redis</source>
        <translation>切断持锁者与 Redis 的连接</translation>
    </message>
    <message>
        <source>Its node&apos;s traffic with Redis is held up for longer than the lease.</source>
        <translation>它的节点与 Redis 之间的通信被阻断，时间超过锁的过期时间。</translation>
    </message>
    <message>
        <source>Put a node&apos;s clock ahead</source>
        <translation>拨快节点的时钟</translation>
    </message>
    <message>
        <source>One node takes fresh values for logically expired ones.</source>
        <translation>一个节点会把未过期的值当成已逻辑过期。</translation>
    </message>
    <message>
        <source>Evict the hot value</source>
        <translation>淘汰热点缓存</translation>
    </message>
    <message>
        <source>The cached value vanishes from Redis.</source>
        <translation>缓存的值从 Redis 中消失。</translation>
    </message>
    <message>
        <source>Evict the lock</source>
        <translation>淘汰锁</translation>
    </message>
    <message>
        <source>The lock vanishes from Redis while its holder works.</source>
        <translation>持锁者还在执行，锁就从 Redis 中消失。</translation>
    </message>
    <message>
        <source>Fail the database</source>
        <translation>让数据库故障</translation>
    </message>
    <message>
        <source>For a while, queries take their time and then fail.</source>
        <translation>一段时间内，查询照常耗时，然后失败。</translation>
    </message>
    <message>
        <source>Kill Redis</source>
        <translation>杀掉 Redis</translation>
    </message>
    <message>
        <source>The private server that has the lock is killed, and restarts empty.</source>
        <translation>杀掉保存着锁的私有服务器，重启后数据为空。</translation>
    </message>
    <message>
        <source>Cut the replicas off</source>
        <translation>切断主从复制</translation>
    </message>
    <message>
        <source>Replicas stop receiving from their primary.</source>
        <translation>从节点收不到主节点的数据。</translation>
    </message>
    <message>
        <source>Lose a reply from Redis</source>
        <translation>丢失一条 Redis 回复</translation>
    </message>
    <message>
        <source>Redis executes the next command of the holder&apos;s node, and the reply never comes.</source>
        <translation>Redis 执行了持有者节点的下一条命令，但回复永远到不了。</translation>
    </message>
    <message>
        <source>Lose pub/sub messages</source>
        <translation>丢失发布订阅消息</translation>
    </message>
    <message>
        <source>For a while, no node hears of an unlock or of a write.</source>
        <translation>一段时间内，所有节点都收不到解锁或写入的通知。</translation>
    </message>
</context>
<context>
    <name>cachestorm::Message</name>
    <message>
        <source>Cannot open the recording %1: %2</source>
        <translation>无法打开运行记录 %1：%2</translation>
    </message>
    <message>
        <source>%1 is not a CacheStorm recording.</source>
        <translation>%1 不是 CacheStorm 的运行记录。</translation>
    </message>
    <message>
        <source>The recording %1 is truncated: its end is missing. Copy or download it again.</source>
        <translation>运行记录 %1 不完整，缺少末尾部分。请重新复制或下载。</translation>
    </message>
    <message>
        <source>%1 is another program&apos;s SQLite database, not a CacheStorm recording.</source>
        <translation>%1 是其他程序的 SQLite 数据库，不是 CacheStorm 的运行记录。</translation>
    </message>
    <message>
        <source>The recording %1 has format %2, which is newer than this program reads. Update CacheStorm to open it.</source>
        <translation>运行记录 %1 的格式版本为 %2，本程序还不支持。请升级 CacheStorm 后再打开。</translation>
    </message>
    <message>
        <source>%1 takes one value: a number, true or false, or text in quotes.</source>
        <translation>%1 只接受一个值：数字、true 或 false，或带引号的文本。</translation>
    </message>
    <message>
        <source>A name is one line of at most %1 bytes.</source>
        <translation>名称只能有一行，最多 %1 字节。</translation>
    </message>
    <message>
        <source>A scenario file may have at most %1 bytes.</source>
        <translation>场景文件最多 %1 字节。</translation>
    </message>
    <message>
        <source>This is not UTF-8 text. Save the scenario as UTF-8.</source>
        <translation>这不是 UTF-8 文本。请把场景另存为 UTF-8 编码。</translation>
    </message>
    <message>
        <source>A scenario file may have at most %1 dots.</source>
        <translation>场景文件中最多只能有 %1 个点号。</translation>
    </message>
    <message>
        <source>This is not valid TOML (%1). Durations and words need straight quotes, as in cache.ttl = &quot;200ms&quot;.</source>
        <translation>这不是有效的 TOML（%1）。时长和单词要加英文半角引号，如 cache.ttl = &quot;200ms&quot;。</translation>
    </message>
    <message>
        <source>A CacheStorm scenario. Settings behind a # show their defaults.</source>
        <translation>CacheStorm 场景。以 # 开头的参数显示的是默认值。</translation>
    </message>
    <message>
        <source>What every variant must meet.</source>
        <translation>每个方案都必须满足的预期。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a whole number.</source>
        <translation>“%1”不是整数。</translation>
    </message>
    <message>
        <source>%1 is too large.</source>
        <translation>%1 太大了。</translation>
    </message>
    <message>
        <source>%1 Did you mean &quot;%2&quot;?</source>
        <translation>%1是不是想写“%2”？</translation>
    </message>
    <message>
        <source>%1 Did you mean &quot;%2&quot;? The choices are: %3.</source>
        <translation>%1是不是想写“%2”？可选的有：%3。</translation>
    </message>
    <message>
        <source>The Redis program %1 was not found, or cannot be run. Give the path of redis-server or valkey-server.</source>
        <translation>Redis 程序 %1 不存在或无法运行。请提供 redis-server 或 valkey-server 的路径。</translation>
    </message>
    <message>
        <source>The user name or password in the address has a percent sign. Write it as %1, or use %2.</source>
        <translation>地址中的用户名或密码含有百分号。请把它写成 %1，或使用 %2。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2, but nothing told the cache, so version %3 was served for another %4.</source>
        <translation>数据行 %1 在 %2 时被修改，但没有通知缓存，此后 %4 内返回的仍是版本 %3。</translation>
    </message>
    <message>
        <source>Request %5 read version %3 of row %1 before the write at %2 and cached it afterwards, so the old version was served until %4 after the write.</source>
        <translation>请求 %5 在 %2 的写入之前读到数据行 %1 的版本 %3，却在写入之后才回填，导致写入后 %4 内仍在返回旧版本。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2, and logical expiry served version %3 for another %4, until the rebuild was done.</source>
        <translation>数据行 %1 在 %2 时被修改，逻辑过期在此后 %4 内仍返回版本 %3，直到重建完成。</translation>
    </message>
    <message>
        <source>An old value replaced a newer one</source>
        <translation>旧值覆盖了新值</translation>
    </message>
    <message>
        <source>Request %1 on node %2 had read version %3 of row %4, and at %5 it cached that over version %6.</source>
        <translation>节点 %2 上的请求 %1 读到数据行 %4 的版本 %3，在 %5 时回填，覆盖了版本 %6。</translation>
    </message>
    <message>
        <source>At %1 request %2 on node %3 wrote %4 to a row that already held %5, because the row had changed since it read it; increments made: %6, lost: %7.</source>
        <translation>%1 时，节点 %3 上的请求 %2 把 %4 写入了值已是 %5 的行，因为该行在它读取之后被改过；共自增 %6 次，丢失 %7 次。</translation>
    </message>
    <message>
        <source>An update was lost</source>
        <translation>更新丢失</translation>
    </message>
    <message>
        <source>An outdated value was served</source>
        <translation>返回了旧值</translation>
    </message>
    <message>
        <source>%1 (%4 times). %2 %3</source>
        <translation>%1（%4 次）。%2%3</translation>
    </message>
    <message>
        <source>%1. %2 %3</source>
        <translation>%1。%2%3</translation>
    </message>
    <message>
        <source>The machine lagged, so the timings cannot be trusted</source>
        <translation>本机出现卡顿，耗时数据不可信</translation>
    </message>
    <message>
        <source>At %1 the event loop stood still for %2.</source>
        <translation>%1 时，事件循环停顿了 %2。</translation>
    </message>
    <message>
        <source>At %1 the generator had fallen so far behind that it skipped %2 of arrivals.</source>
        <translation>%1 时，流量生成器落后太多，跳过了 %2 内应到达的请求。</translation>
    </message>
    <message>
        <source>One request in a hundred was started %1 or more after its planned arrival.</source>
        <translation>有 1% 的请求比计划到达时间晚了至少 %1 才发出。</translation>
    </message>
    <message>
        <source>Id %2 has no row, so there was nothing to cache and it was queried %1 times.</source>
        <translation>ID %2 在数据库中不存在，没有可缓存的值，被查了 %1 次。</translation>
    </message>
    <message>
        <source>%1 queries found no row, each for a new id, which no null marker can stop.</source>
        <translation>%1 次查询没有查到数据，而且每次都是新 ID，缓存空值挡不住。</translation>
    </message>
    <message>
        <source>For %1 a node had no free thread, and its queue of requests reached %2.</source>
        <translation>有节点持续 %1 没有空闲线程，排队的请求达到 %2 个。</translation>
    </message>
    <message>
        <source>For %1 a node had no free thread: waiters held %4 of the %3 busy threads, and the queue behind them reached %2.</source>
        <translation>有节点持续 %1 没有空闲线程：%3 个忙碌线程中有 %4 个在等锁，排队的请求达到 %2 个。</translation>
    </message>
    <message>
        <source>For %1 a node had no free thread: database loads held %4 of the %3 busy threads, and the queue behind them reached %2.</source>
        <translation>有节点持续 %1 没有空闲线程：%3 个忙碌线程中有 %4 个在查库，排队的请求达到 %2 个。</translation>
    </message>
    <message>
        <source>Request threads ran out</source>
        <translation>请求线程耗尽</translation>
    </message>
    <message>
        <source>A stampede on the database</source>
        <translation>缓存击穿：请求涌向数据库</translation>
    </message>
    <message>
        <source>The watchdog of node %2 could not reach Redis, and the %3 lease of request %1 ran out at %4.</source>
        <translation>节点 %2 的看门狗连不上 Redis，请求 %1 的锁（过期时间 %3）在 %4 时过期。</translation>
    </message>
    <message>
        <source>The watchdog of node %2 did not renew in time, and the %3 lease of request %1 ran out at %4.</source>
        <translation>节点 %2 的看门狗没能及时续期，请求 %1 的锁（过期时间 %3）在 %4 时过期。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 was still working when its %3 lease ran out at %4, and no watchdog renewed it.</source>
        <translation>节点 %2 上的请求 %1 还没执行完，锁（过期时间 %3）就在 %4 时过期了，也没有看门狗续期。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 stopped at %3 without unlocking, and its lock has no TTL to free it.</source>
        <translation>节点 %2 上的请求 %1 在 %3 时没解锁就停止了，而它的锁没有 TTL，不会自动释放。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 stopped at %3, between SETNX and EXPIRE, so its lock never got a TTL.</source>
        <translation>节点 %2 上的请求 %1 在 %3 时停在了 SETNX 和 EXPIRE 之间，锁没能设上 TTL。</translation>
    </message>
    <message>
        <source>Node %2 crashed at %3 while request %1 held the lock, which has no TTL to free it.</source>
        <translation>节点 %2 在 %3 时宕机，当时请求 %1 正持有锁，而锁没有 TTL，不会自动释放。</translation>
    </message>
    <message>
        <source>At %3 request %1 on node %2 asked again for the lock that it held, and had to wait for itself.</source>
        <translation>%3 时，节点 %2 上的请求 %1 再次申请自己已持有的锁，只能自己等自己。</translation>
    </message>
    <message>
        <source>Request %1 ended at %3 without unlocking, and a lock inside node %2 never expires.</source>
        <translation>请求 %1 在 %3 时没解锁就结束了，而节点 %2 内的本地锁永不过期。</translation>
    </message>
    <message>
        <source>Request %1 hung at %3, and a lock inside node %2 never expires.</source>
        <translation>请求 %1 在 %3 时卡死，而节点 %2 内的本地锁永不过期。</translation>
    </message>
    <message>
        <source>Request %1 hung at %3, but the watchdog belongs to node %2 and keeps renewing its lock.</source>
        <translation>请求 %1 在 %3 时卡死，但看门狗属于节点 %2，仍在不断为它的锁续期。</translation>
    </message>
    <message>
        <source>Request %1 took the lock, but at %3 the rebuild thread unlocked under its own id and was refused, so the watchdog of node %2 keeps renewing it.</source>
        <translation>锁是请求 %1 加的，但 %3 时重建线程用自己的 ID 解锁被拒绝，于是节点 %2 的看门狗一直在续期。</translation>
    </message>
    <message>
        <source>Request %1 failed at %3 without unlocking, and the watchdog of node %2 keeps renewing its lock.</source>
        <translation>请求 %1 在 %3 时出错且没有解锁，节点 %2 的看门狗仍在不断为它的锁续期。</translation>
    </message>
    <message>
        <source>A lock that cannot come free</source>
        <translation>锁永远无法释放</translation>
    </message>
    <message>
        <source>A lock was lost while its holder worked</source>
        <translation>业务没做完，锁就丢了</translation>
    </message>
    <message>
        <source>Two holders at once</source>
        <translation>多个线程同时持锁</translation>
    </message>
    <message>
        <source>Somebody else&apos;s lock was deleted</source>
        <translation>误删了别人的锁</translation>
    </message>
    <message>
        <source>Request %1 on node %2 no longer held the lock, and its DEL at %3 removed another holder&apos;s.</source>
        <translation>节点 %2 上的请求 %1 已不再持有锁，它在 %3 时执行的 DEL 误删了别人的锁。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 lost the lock between its GET and its DEL, which at %3 removed the lock of request %4.</source>
        <translation>节点 %2 上的请求 %1 在 GET 和 DEL 之间丢了锁，%3 时的 DEL 误删了请求 %4 的锁。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 no longer held the lock, and its DEL at %3 removed the lock of request %4.</source>
        <translation>节点 %2 上的请求 %1 已不再持有锁，它在 %3 时执行的 DEL 误删了请求 %4 的锁。</translation>
    </message>
    <message>
        <source>Loads per expiry</source>
        <translation>每次过期的回源次数</translation>
    </message>
    <message>
        <source>rate × load time</source>
        <translation>请求速率 × 回源耗时</translation>
    </message>
    <message>
        <source>1 + rate × load time</source>
        <translation>1 + 请求速率 × 回源耗时</translation>
    </message>
    <message>
        <source>e^(1/β)</source>
        <translation>e^(1/β)</translation>
    </message>
    <message>
        <source>⌈load time / lease⌉</source>
        <translation>⌈回源耗时 / 锁的过期时间⌉</translation>
    </message>
    <message>
        <source>one holder</source>
        <translation>只有一个持锁者</translation>
    </message>
    <message>
        <source>Expired reads during a rebuild</source>
        <translation>重建期间读到过期值的次数</translation>
    </message>
    <message>
        <source>Waiters per expiry</source>
        <translation>每次过期的等待者数</translation>
    </message>
    <message>
        <source>Mean wait</source>
        <translation>平均等待时间</translation>
    </message>
    <message>
        <source>(load time + sleep) / 2</source>
        <translation>(回源耗时 + 重试间隔) / 2</translation>
    </message>
    <message>
        <source>Could not connect to the database at %1 (%2). Check the host and port, and that the server is running.</source>
        <translation>无法连接数据库 %1（%2）。请检查主机和端口，并确认服务已启动。</translation>
    </message>
    <message>
        <source>TLS with the database at %1 failed (%2). Check the host name and the CA file.</source>
        <translation>与数据库 %1 建立 TLS 连接失败（%2）。请检查主机名和 CA 文件。</translation>
    </message>
    <message>
        <source>The database at %1 refused: %2. The address must name a database in which this user may create and drop a table.</source>
        <translation>数据库 %1 拒绝了操作：%2。地址中必须指定一个该用户有权建表和删表的库。</translation>
    </message>
    <message>
        <source>The database at %1 failed: %2</source>
        <translation>数据库 %1 出错：%2</translation>
    </message>
    <message>
        <source>The database at %1 did not answer in time. Check the address, and any firewall on the way.</source>
        <translation>数据库 %1 响应超时。请检查地址和沿途的防火墙。</translation>
    </message>
    <message>
        <source>SQLite could not set up the table (%1). Try fewer keys.</source>
        <translation>SQLite 无法建表（%1）。请减少 Key 的数量再试。</translation>
    </message>
    <message>
        <source>The recording %1 is damaged: %2</source>
        <translation>运行记录 %1 已损坏：%2</translation>
    </message>
    <message>
        <source>some of its data is missing or has been changed.</source>
        <translation>部分数据缺失或被改动过。</translation>
    </message>
    <message>
        <source>Cannot save the recording %1: %2</source>
        <translation>无法保存运行记录 %1：%2</translation>
    </message>
    <message>
        <source>it is a folder or a device, not a file.</source>
        <translation>这是文件夹或设备，不是文件。</translation>
    </message>
    <message>
        <source>its folder does not exist.</source>
        <translation>所在的文件夹不存在。</translation>
    </message>
    <message>
        <source>%1. Check that the folder can be written to and the disk has room.</source>
        <translation>%1。请确认文件夹可写，且磁盘空间充足。</translation>
    </message>
    <message>
        <source>The Cluster at %1 names no server for any slot (%2). Check that it has been set up.</source>
        <translation>集群 %1 的槽位都没有分配给任何服务器（%2）。请确认集群已完成初始化。</translation>
    </message>
    <message>
        <source>Redis at %1 did not answer in time. Check the address, any firewall on the way, and whether both sides agree on TLS (rediss://).</source>
        <translation>Redis %1 响应超时。请检查地址、沿途的防火墙，以及两端的 TLS 设置是否一致（rediss://）。</translation>
    </message>
    <message>
        <source>The address is on this machine, but it leads on to %1, which is not. Give an address that is not loopback, so that you can confirm the load.</source>
        <translation>该地址在本机，但它指向的 %1 不在本机。请改用非回环地址，以便先确认再施加负载。</translation>
    </message>
    <message>
        <source>The sentinel at %1 needs its own password. Put it in CACHESTORM_SENTINEL_PASSWORD.</source>
        <translation>哨兵 %1 需要单独的密码。请把它放在 CACHESTORM_SENTINEL_PASSWORD 中。</translation>
    </message>
    <message>
        <source>Redis at %1 needs a password. Put it in the address or in CACHESTORM_REDIS_PASSWORD.</source>
        <translation>Redis %1 需要密码。请把它写在地址里，或放在 CACHESTORM_REDIS_PASSWORD 中。</translation>
    </message>
    <message>
        <source>Redis at %1 refused the user name or password. Check both.</source>
        <translation>Redis %1 拒绝了用户名或密码，请检查这两项。</translation>
    </message>
    <message>
        <source>Redis at %1 refused database number %2 (%3). Choose another.</source>
        <translation>Redis %1 不接受 %2 号库（%3）。请换一个。</translation>
    </message>
    <message>
        <source>Redis at %1 turned the connection away: %2</source>
        <translation>Redis %1 拒绝了连接：%2</translation>
    </message>
    <message>
        <source>The server at %1 does not speak the Redis protocol. Check the port, and whether it needs TLS (rediss://).</source>
        <translation>服务器 %1 使用的不是 Redis 协议。请检查端口，以及是否需要 TLS（rediss://）。</translation>
    </message>
    <message>
        <source>The server at %1 does not answer as a sentinel (%2). Check the port.</source>
        <translation>服务器 %1 的响应不像哨兵（%2）。请检查端口。</translation>
    </message>
    <message>
        <source>The sentinel at %1 knows no primary named &quot;%2&quot;. Check the name at the end of the address.</source>
        <translation>哨兵 %1 没有监控名为“%2”的主节点。请检查地址末尾的名称。</translation>
    </message>
    <message>
        <source>Redis at %1 refused %2: %3</source>
        <translation>Redis %1 拒绝执行 %2：%3</translation>
    </message>
    <message>
        <source>The host %1 was not found. Check its spelling.</source>
        <translation>找不到主机 %1。请检查拼写。</translation>
    </message>
    <message>
        <source>Could not connect to Redis at %1 (%2). Check the host and port, and that the server is running.</source>
        <translation>无法连接 Redis %1（%2）。请检查主机和端口，并确认服务已启动。</translation>
    </message>
    <message>
        <source>The certificate of %1 is for another host name. Use the name that it was issued to.</source>
        <translation>%1 的证书与主机名不符。请使用证书上的主机名。</translation>
    </message>
    <message>
        <source>The certificate of %1 is not trusted (%2). If your own authority signed it, give that authority&apos;s CA file.</source>
        <translation>%1 的证书不受信任（%2）。如果它由自建 CA 签发，请提供该 CA 的证书文件。</translation>
    </message>
    <message>
        <source>The TLS handshake with %1 failed (%2). If the server does not use TLS, write redis:// in the address.</source>
        <translation>与 %1 的 TLS 握手失败（%2）。如果服务器没有启用 TLS，请把地址写成 redis://。</translation>
    </message>
    <message>
        <source>Redis at %1 closed the connection (%2). Check that it is running, and whether it needs TLS (rediss://).</source>
        <translation>Redis %1 关闭了连接（%2）。请检查它是否在运行，以及是否需要 TLS（rediss://）。</translation>
    </message>
    <message>
        <source>The CA file %1 could not be read. It must hold certificates in PEM form.</source>
        <translation>无法读取 CA 文件 %1。文件内容必须是 PEM 格式的证书。</translation>
    </message>
    <message>
        <source>The count of &quot;%1&quot; must be from 1 to %2.</source>
        <translation>“%1”的 count 必须在 1 到 %2 之间。</translation>
    </message>
    <message>
        <source>%1 cannot change during a run. Give it another value in a variant instead.</source>
        <translation>%1 不能在运行中修改。请改为在另一个方案里设置不同的值。</translation>
    </message>
    <message>
        <source>Burst of %1</source>
        <translation>突发 %1 个请求</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>Expire all keys</source>
        <translation>全部 Key 过期</translation>
    </message>
    <message>
        <source>Expire</source>
        <translation>过期</translation>
    </message>
    <message>
        <source>Write</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>Evict the lock</source>
        <translation>淘汰锁</translation>
    </message>
    <message>
        <source>Evict the value</source>
        <translation>淘汰缓存值</translation>
    </message>
    <message>
        <source>Database fails</source>
        <translation>数据库故障</translation>
    </message>
    <message>
        <source>Hang</source>
        <translation>卡死</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>停顿</translation>
    </message>
    <message>
        <source>Crash</source>
        <translation>宕机</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>网络分区</translation>
    </message>
    <message>
        <source>Clock off by %1</source>
        <translation>时钟偏差 %1</translation>
    </message>
    <message>
        <source>Cut off the replicas</source>
        <translation>切断主从复制</translation>
    </message>
    <message>
        <source>Kill %1 Redis servers</source>
        <translation>杀掉 %1 台 Redis</translation>
    </message>
    <message>
        <source>Kill Redis</source>
        <translation>杀掉 Redis</translation>
    </message>
    <message>
        <source>&quot;at&quot; must be from 0 to %1.</source>
        <translation>“at”必须在 0 到 %1 之间。</translation>
    </message>
    <message>
        <source>&quot;for&quot; must be above zero. Leave it out to last to the end.</source>
        <translation>“for”必须大于 0。不写则持续到运行结束。</translation>
    </message>
    <message>
        <source>This step cannot trigger an event.</source>
        <translation>这个步骤不能触发事件。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; needs &quot;%2&quot;.</source>
        <translation>“%1”需要“%2”。</translation>
    </message>
    <message>
        <source>There is no node %1, as app.nodes is %2.</source>
        <translation>没有节点 %1，app.nodes 只有 %2。</translation>
    </message>
    <message>
        <source>Arrivals stop at the duration, %1, so this burst would never arrive.</source>
        <translation>运行到 %1 就不再有请求到达，这次突发永远不会发生。</translation>
    </message>
    <message>
        <source>%1 needs replicas. Set redis.topology to &quot;sentinel&quot; or &quot;cluster&quot;.</source>
        <translation>%1 需要从节点。请把 redis.topology 设为 &quot;sentinel&quot; 或 &quot;cluster&quot;。</translation>
    </message>
    <message>
        <source>Only Redlock keeps a lock on several servers, so a count above 1 needs lock.kind = &quot;redlock&quot;.</source>
        <translation>只有红锁会把锁放在多台服务器上，所以 count 大于 1 时需要 lock.kind = &quot;redlock&quot;。</translation>
    </message>
    <message>
        <source>traffic.users cannot change to or from 0 during a run, as that swaps a rate for a set of users.</source>
        <translation>运行中不能把 traffic.users 改成 0 或从 0 改成其他值，因为这会在固定速率和固定用户数两种模式间切换。</translation>
    </message>
    <message>
        <source>That many requests arrive in the same instant.</source>
        <translation>指定数量的请求在同一瞬间到达。</translation>
    </message>
    <message>
        <source>The time of the hot key, or of every key, is up.</source>
        <translation>热点 Key 或全部 Key 立即过期。</translation>
    </message>
    <message>
        <source>The hot row gets a new version, and cache.on_write follows.</source>
        <translation>热点行更新为新版本，随后按 cache.on_write 处理缓存。</translation>
    </message>
    <message>
        <source>Redis drops the hot key&apos;s value or its lock.</source>
        <translation>Redis 淘汰热点 Key 的值或它的锁。</translation>
    </message>
    <message>
        <source>Queries that start in this time run as long as usual, then fail.</source>
        <translation>这段时间内发起的查询照常耗时，然后失败。</translation>
    </message>
    <message>
        <source>One request stands still, while its node and the watchdog carry on.</source>
        <translation>一个请求卡住不动，它所在的节点和看门狗照常运行。</translation>
    </message>
    <message>
        <source>A whole node stands still, with its watchdog, as in a long garbage collection.</source>
        <translation>整个节点连同看门狗一起停住，就像一次长时间的 GC 停顿。</translation>
    </message>
    <message>
        <source>A node dies without cleaning up. Its requests fail, and new ones go to the other nodes until it restarts.</source>
        <translation>节点来不及清理就宕掉。它的请求全部失败，重启之前新请求转给其他节点。</translation>
    </message>
    <message>
        <source>Nothing passes between a node and Redis. What was held up is delivered afterwards.</source>
        <translation>节点与 Redis 之间完全不通。积压的数据在恢复后送达。</translation>
    </message>
    <message>
        <source>A node&apos;s clock is ahead by this much, or behind if it is negative.</source>
        <translation>节点的时钟快这么多；负值表示慢。</translation>
    </message>
    <message>
        <source>The replicas hear nothing from their primary, until the time is over or one is promoted.</source>
        <translation>从节点收不到主节点的任何数据，直到时间结束或有从节点被提升为主节点。</translation>
    </message>
    <message>
        <source>The private server with the hot key&apos;s lock is killed, or that many of Redlock&apos;s five. It restarts empty.</source>
        <translation>杀掉保存热点 Key 锁的私有服务器，或红锁五台中的指定台数。重启后数据为空。</translation>
    </message>
    <message>
        <source>The cache had no fresh value.</source>
        <translation>缓存中没有未过期的值。</translation>
    </message>
    <message>
        <source>Between SETNX and EXPIRE of a two-step lock.</source>
        <translation>两步加锁的 SETNX 与 EXPIRE 之间。</translation>
    </message>
    <message>
        <source>The lock was granted.</source>
        <translation>已拿到锁。</translation>
    </message>
    <message>
        <source>The INCR of a limiter in Redis has returned 1; with two steps, EXPIRE is yet to come.</source>
        <translation>Redis 限流器的 INCR 返回了 1；分两步执行时，EXPIRE 还没发出。</translation>
    </message>
    <message>
        <source>The query has answered.</source>
        <translation>查询已返回。</translation>
    </message>
    <message>
        <source>The value is stored.</source>
        <translation>值已写入。</translation>
    </message>
    <message>
        <source>Between GET and DEL of a two-step release.</source>
        <translation>两步解锁的 GET 与 DEL 之间。</translation>
    </message>
    <message>
        <source>The lock is released.</source>
        <translation>锁已释放。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not an expectation. Write a number, &quot;&lt; n&quot;, &quot;&lt;= n&quot;, &quot;&gt; n&quot;, &quot;&gt;= n&quot; or &quot;low..high&quot;.</source>
        <translation>“%1”不是有效的预期。请写成一个数字、&quot;&lt; n&quot;、&quot;&lt;= n&quot;、&quot;&gt; n&quot;、&quot;&gt;= n&quot; 或 &quot;下限..上限&quot;。</translation>
    </message>
    <message>
        <source>In &quot;%1&quot; the lower end must come first.</source>
        <translation>“%1”中下限必须写在前面。</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求数</translation>
    </message>
    <message>
        <source>Served</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Requests answered with a value.</source>
        <translation>拿到了值的请求。</translation>
    </message>
    <message>
        <source>Not found</source>
        <translation>不存在</translation>
    </message>
    <message>
        <source>Requests told that there is no row, by the database, a null marker or the Bloom filter.</source>
        <translation>被数据库、空值缓存或布隆过滤器告知数据不存在的请求。</translation>
    </message>
    <message>
        <source>Degraded</source>
        <translation>降级</translation>
    </message>
    <message>
        <source>Requests turned away because the wait for the lock ended, or by the limiter or the breaker.</source>
        <translation>因等锁超时、限流或熔断而被拒绝的请求。</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Requests that ended in an error or a timeout.</source>
        <translation>以错误或超时告终的请求。</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Served and not-found answers a second, within the duration.</source>
        <translation>运行时长内，每秒返回的成功和“不存在”响应数。</translation>
    </message>
    <message>
        <source>Error ratio</source>
        <translation>错误率</translation>
    </message>
    <message>
        <source>The share of requests that were degraded or failed.</source>
        <translation>降级或失败的请求所占的比例。</translation>
    </message>
    <message>
        <source>Cache hits</source>
        <translation>缓存命中</translation>
    </message>
    <message>
        <source>Requests answered by their first cache read, even with an expired value or a null marker.</source>
        <translation>第一次读缓存就得到结果的请求，包括读到过期值或空值的。</translation>
    </message>
    <message>
        <source>Waited</source>
        <translation>等待过的请求</translation>
    </message>
    <message>
        <source>Requests that slept or blocked for a lock, or for the load of another request.</source>
        <translation>为等锁或等其他请求回源而休眠、阻塞过的请求。</translation>
    </message>
    <message>
        <source>DB queries</source>
        <translation>查库次数</translation>
    </message>
    <message>
        <source>Reads sent to the database.</source>
        <translation>发往数据库的读查询。</translation>
    </message>
    <message>
        <source>DB queries at once</source>
        <translation>查库并发峰值</translation>
    </message>
    <message>
        <source>The most reads that the database had at one moment.</source>
        <translation>数据库在同一时刻承受的最多读查询数。</translation>
    </message>
    <message>
        <source>Peak DB rate</source>
        <translation>查库 QPS 峰值</translation>
    </message>
    <message>
        <source>Queries a second during the busiest 100 ms.</source>
        <translation>最繁忙的 100 ms 内的每秒查询数。</translation>
    </message>
    <message>
        <source>Threads at once</source>
        <translation>忙碌线程峰值</translation>
    </message>
    <message>
        <source>The most request threads that were busy at one moment, on all nodes together.</source>
        <translation>所有节点合计，同一时刻最多有多少请求线程在忙。</translation>
    </message>
    <message>
        <source>Expired reads</source>
        <translation>读到过期值</translation>
    </message>
    <message>
        <source>Answers with a value past its logical expiry. It is old, but may still be right.</source>
        <translation>返回的值已逻辑过期。它不新，但可能仍然正确。</translation>
    </message>
    <message>
        <source>Stale reads</source>
        <translation>读到旧值</translation>
    </message>
    <message>
        <source>Wrong answers: a newer version was committed before the request arrived.</source>
        <translation>错误的结果：请求到达之前，更新的版本已经提交。</translation>
    </message>
    <message>
        <source>Stale window</source>
        <translation>不一致窗口</translation>
    </message>
    <message>
        <source>The longest time from a commit to the last answer that it made stale.</source>
        <translation>从一次提交到最后一次仍返回其旧值，最长隔了多久。</translation>
    </message>
    <message>
        <source>Stale overwrites</source>
        <translation>旧值覆盖</translation>
    </message>
    <message>
        <source>Fills that put an older version over a newer one.</source>
        <translation>用旧版本覆盖了新版本的回填。</translation>
    </message>
    <message>
        <source>Lost updates</source>
        <translation>丢失更新</translation>
    </message>
    <message>
        <source>Increments of the counter that are missing from its row.</source>
        <translation>没有体现在数据行里的计数器自增次数。</translation>
    </message>
    <message>
        <source>p50 latency</source>
        <translation>p50 延迟</translation>
    </message>
    <message>
        <source>The median time from planned arrival to outcome, whatever the outcome.</source>
        <translation>从计划到达至得到结果的耗时中位数，不论结果如何。</translation>
    </message>
    <message>
        <source>p99 latency</source>
        <translation>p99 延迟</translation>
    </message>
    <message>
        <source>The time from planned arrival within which 99 in 100 requests had their outcome.</source>
        <translation>从计划到达算起，99% 的请求在这个时间内得到结果。</translation>
    </message>
    <message>
        <source>Longest latency</source>
        <translation>最大延迟</translation>
    </message>
    <message>
        <source>The longest time from planned arrival to outcome.</source>
        <translation>从计划到达至得到结果的最长耗时。</translation>
    </message>
    <message>
        <source>p99 of answers</source>
        <translation>有效响应 p99</translation>
    </message>
    <message>
        <source>The p99 latency of served and not-found requests only, so quick refusals do not improve it.</source>
        <translation>只统计成功和“不存在”请求的 p99 延迟，快速拒绝不会让它变好看。</translation>
    </message>
    <message>
        <source>Worst second&apos;s p99</source>
        <translation>最差一秒的 p99</translation>
    </message>
    <message>
        <source>The p99 latency of the worst second, so a long calm does not hide it.</source>
        <translation>最差那一秒的 p99 延迟，不会被长时间的平稳掩盖。</translation>
    </message>
    <message>
        <source>Redis commands</source>
        <translation>Redis 命令数</translation>
    </message>
    <message>
        <source>Commands sent by the nodes. A script counts as one.</source>
        <translation>各节点发出的命令。一个脚本算一条。</translation>
    </message>
    <message>
        <source>Locks granted</source>
        <translation>加锁成功</translation>
    </message>
    <message>
        <source>Grants of a lock, without re-entries.</source>
        <translation>加锁成功的次数，不含重入。</translation>
    </message>
    <message>
        <source>Locks refused</source>
        <translation>加锁失败</translation>
    </message>
    <message>
        <source>Tries for a lock that were refused.</source>
        <translation>尝试加锁被拒绝的次数。</translation>
    </message>
    <message>
        <source>Renewals</source>
        <translation>续期次数</translation>
    </message>
    <message>
        <source>Leases that a watchdog renewed.</source>
        <translation>看门狗续期的次数。</translation>
    </message>
    <message>
        <source>p99 lock wait</source>
        <translation>p99 等锁时间</translation>
    </message>
    <message>
        <source>The p99 of the time spent waiting, among the requests that waited.</source>
        <translation>等待过的请求中，等待时间的 p99。</translation>
    </message>
    <message>
        <source>Locks lost</source>
        <translation>丢锁次数</translation>
    </message>
    <message>
        <source>Grants that ended in Redis while the holder was still at work.</source>
        <translation>持锁者还在执行，锁在 Redis 中却已失效的次数。</translation>
    </message>
    <message>
        <source>Two holders</source>
        <translation>同时持锁</translation>
    </message>
    <message>
        <source>How long two or more live requests each believed that they held the same lock.</source>
        <translation>两个或更多存活的请求都以为自己持有同一把锁的时长。</translation>
    </message>
    <message>
        <source>Wrong unlocks</source>
        <translation>误删次数</translation>
    </message>
    <message>
        <source>Unlocks that removed the lock of another holder.</source>
        <translation>解锁时删掉了别人的锁的次数。</translation>
    </message>
    <message>
        <source>Generator lag</source>
        <translation>生成器滞后</translation>
    </message>
    <message>
        <source>The p99 of how late requests were started. It measures this machine, not the system under test.</source>
        <translation>请求实际发出比计划晚多久的 p99。它反映的是本机，而不是被测系统。</translation>
    </message>
    <message>
        <source>There is no metric &quot;%1&quot;.</source>
        <translation>没有“%1”这个指标。</translation>
    </message>
    <message>
        <source>lock.replica_ack needs a lock that Redis replicates. Set lock.kind to &quot;string&quot; or &quot;redisson&quot;.</source>
        <translation>lock.replica_ack 需要由 Redis 主从复制的锁。请把 lock.kind 设为 &quot;string&quot; 或 &quot;redisson&quot;。</translation>
    </message>
    <message>
        <source>cache.guard = &quot;token&quot; needs a lock to issue the token, and this strategy takes none. Use &quot;version&quot; instead.</source>
        <translation>cache.guard = &quot;token&quot; 需要由锁来发放防护令牌，而这个策略不加锁。请改用 &quot;version&quot;。</translation>
    </message>
    <message>
        <source>the event &quot;%1&quot; at %2</source>
        <translation>%2 时的事件“%1”</translation>
    </message>
    <message>
        <source>With these settings no request reaches the step &quot;%1&quot;, so its event would never fire. The step means: %2</source>
        <translation>按当前参数，没有请求会走到步骤“%1”，这个事件永远不会触发。该步骤指：%2</translation>
    </message>
    <message>
        <source>The counter strategy fills no cache, so cache.guard has nothing to guard.</source>
        <translation>计数器策略不回填缓存，cache.guard 没有可保护的对象。</translation>
    </message>
    <message>
        <source>Two variants are called &quot;%1&quot;. Give each its own name.</source>
        <translation>有两个方案都叫“%1”。请给它们起不同的名字。</translation>
    </message>
    <message>
        <source>A scenario may have at most %1 variants.</source>
        <translation>一个场景最多有 %1 个方案。</translation>
    </message>
    <message>
        <source>A scenario may have at most %1 events.</source>
        <translation>一个场景最多有 %1 个事件。</translation>
    </message>
    <message>
        <source>Variant &quot;%1&quot;</source>
        <translation>方案“%1”</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a choice.</source>
        <translation>“%1”不是可选的值。</translation>
    </message>
    <message>
        <source>There is no setting &quot;%1&quot;.</source>
        <translation>没有“%1”这个参数。</translation>
    </message>
    <message>
        <source>Cache</source>
        <translation>缓存</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>TTL</translation>
    </message>
    <message>
        <source>How long a filled value lives: its TTL in Redis, or under logical expiry the stamp inside it.</source>
        <translation>回填的值能存活多久：即 Redis 中的 TTL；逻辑过期时则是写在值里的过期时间。</translation>
    </message>
    <message>
        <source>TTL jitter</source>
        <translation>TTL 随机抖动</translation>
    </message>
    <message>
        <source>Each fill lives a random time longer, up to this much, so that keys do not expire together.</source>
        <translation>每次回填都随机多存活一段时间，最多为此值，避免大量 Key 同时过期。</translation>
    </message>
    <message>
        <source>At the start</source>
        <translation>初始状态</translation>
    </message>
    <message>
        <source>Warm</source>
        <translation>已预热</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>空</translation>
    </message>
    <message>
        <source>Just expired</source>
        <translation>刚过期</translation>
    </message>
    <message>
        <source>With no old value</source>
        <translation>没有旧值时</translation>
    </message>
    <message>
        <source>What logical expiry does when the key is missing altogether: load it as the mutex does, say that there is no row, or turn the request away and rebuild in the background.</source>
        <translation>Key 完全不存在时，逻辑过期怎么处理：像互斥锁那样回源、直接返回不存在，或者降级并在后台重建。</translation>
    </message>
    <message>
        <source>Load it</source>
        <translation>回源加载</translation>
    </message>
    <message>
        <source>Answer not found</source>
        <translation>返回不存在</translation>
    </message>
    <message>
        <source>Degrade and rebuild</source>
        <translation>降级并重建</translation>
    </message>
    <message>
        <source>Null marker TTL</source>
        <translation>空值 TTL</translation>
    </message>
    <message>
        <source>Above 0, the cache remembers for this long that an id has no row.</source>
        <translation>大于 0 时，把“该 ID 不存在”缓存这么久。</translation>
    </message>
    <message>
        <source>Error marker TTL</source>
        <translation>错误标记 TTL</translation>
    </message>
    <message>
        <source>Above 0, nobody queries a key for this long after its load failed. Readers get the old value, or are turned away if there is none.</source>
        <translation>大于 0 时，一个 Key 回源失败后，这段时间内不再查库。读请求拿旧值，没有旧值则降级。</translation>
    </message>
    <message>
        <source>Bloom filter error rate</source>
        <translation>布隆过滤器误判率</translation>
    </message>
    <message>
        <source>Above 0, a Bloom filter of the existing ids is asked first, and lets this share of absent ids through.</source>
        <translation>大于 0 时，先查由已有 ID 构成的布隆过滤器，不存在的 ID 会按此比例被放过。</translation>
    </message>
    <message>
        <source>Refresh every</source>
        <translation>刷新间隔</translation>
    </message>
    <message>
        <source>How often one node reloads each key in the background. 0 stands for half the TTL.</source>
        <translation>由一个节点在后台每隔多久刷新一次各个 Key。0 表示 TTL 的一半。</translation>
    </message>
    <message>
        <source>XFetch beta</source>
        <translation>XFetch beta</translation>
    </message>
    <message>
        <source>The higher it is, the earlier before the expiry a reader reloads the value.</source>
        <translation>值越大，读请求就越早在过期之前刷新。</translation>
    </message>
    <message>
        <source>Invalidate</source>
        <translation>使缓存失效</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>不处理</translation>
    </message>
    <message>
        <source>Delete twice</source>
        <translation>延迟双删</translation>
    </message>
    <message>
        <source>Guard on fills</source>
        <translation>回填校验</translation>
    </message>
    <message>
        <source>Refuses a late fill: one with a lower fencing token than the last fill, or an older row version than the last one written or filled.</source>
        <translation>拒绝迟到的回填：防护令牌比上一次回填小的，或行版本比最近写入、回填的更旧的。</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Fencing token</source>
        <translation>防护令牌</translation>
    </message>
    <message>
        <source>Row version</source>
        <translation>行版本号</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Where the lock lives: in each node, in a Redis string, in a re-entrant Redis hash with pub/sub, or on five Redis servers.</source>
        <translation>锁放在哪里：各节点本地、Redis 字符串、带发布订阅的可重入 Redis 哈希，或五台 Redis 服务器上。</translation>
    </message>
    <message>
        <source>Local to a node</source>
        <translation>本地锁</translation>
    </message>
    <message>
        <source>SET NX</source>
        <translation>SET NX</translation>
    </message>
    <message>
        <source>Redisson</source>
        <translation>Redisson</translation>
    </message>
    <message>
        <source>Redlock</source>
        <translation>红锁</translation>
    </message>
    <message>
        <source>Acquire with</source>
        <translation>加锁方式</translation>
    </message>
    <message>
        <source>How the string lock gets its TTL. A crash between two steps, or with no TTL, leaves it locked for ever.</source>
        <translation>字符串锁如何设置 TTL。在两步之间宕机，或没有 TTL 时宕机，锁就永远不会释放。</translation>
    </message>
    <message>
        <source>SET NX PX</source>
        <translation>SET NX PX</translation>
    </message>
    <message>
        <source>SETNX, then EXPIRE</source>
        <translation>先 SETNX 再 EXPIRE</translation>
    </message>
    <message>
        <source>SETNX, no TTL</source>
        <translation>SETNX，不设 TTL</translation>
    </message>
    <message>
        <source>Release with</source>
        <translation>解锁方式</translation>
    </message>
    <message>
        <source>How the string lock is removed. Only the script checks the owner and deletes in one step.</source>
        <translation>字符串锁如何删除。只有脚本能原子地校验持有者并删除。</translation>
    </message>
    <message>
        <source>Lua script</source>
        <translation>Lua 脚本</translation>
    </message>
    <message>
        <source>GET, then DEL</source>
        <translation>先 GET 再 DEL</translation>
    </message>
    <message>
        <source>Plain DEL</source>
        <translation>直接 DEL</translation>
    </message>
    <message>
        <source>Lease</source>
        <translation>锁的过期时间</translation>
    </message>
    <message>
        <source>How long Redis keeps the lock unless it is renewed.</source>
        <translation>不续期时，锁在 Redis 中保留多久。</translation>
    </message>
    <message>
        <source>Retry sleep</source>
        <translation>重试间隔</translation>
    </message>
    <message>
        <source>How long a refused request sleeps before it reads the cache and tries the lock again.</source>
        <translation>没抢到锁的请求休眠多久，再重新读缓存、尝试加锁。</translation>
    </message>
    <message>
        <source>Most retries</source>
        <translation>最多重试次数</translation>
    </message>
    <message>
        <source>Above 0, a request gives up after this many retries.</source>
        <translation>大于 0 时，请求重试这么多次后放弃。</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>How long a request keeps trying for the lock. At 0 it tries once.</source>
        <translation>请求持续尝试加锁多久。0 表示只试一次。</translation>
    </message>
    <message>
        <source>Watchdog</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>The node renews the lease every third of it, until the holder unlocks or the lock turns out to be lost.</source>
        <translation>节点每隔过期时间的三分之一续期一次，直到持锁者解锁，或发现锁已丢失。</translation>
    </message>
    <message>
        <source>When the wait ends</source>
        <translation>等锁超时后</translation>
    </message>
    <message>
        <source>Whether a request that never got the lock is turned away, or loads and fills without it.</source>
        <translation>始终没拿到锁的请求是降级，还是不加锁直接回源并回填。</translation>
    </message>
    <message>
        <source>Degrade</source>
        <translation>降级</translation>
    </message>
    <message>
        <source>Query the database</source>
        <translation>查数据库</translation>
    </message>
    <message>
        <source>Double check</source>
        <translation>双重检查</translation>
    </message>
    <message>
        <source>The new holder reads the cache again, in case the last one has filled it.</source>
        <translation>拿到锁后再读一次缓存，因为上一个持锁者可能已经回填。</translation>
    </message>
    <message>
        <source>Fill before unlocking</source>
        <translation>先回填再解锁</translation>
    </message>
    <message>
        <source>When off, the lock is released before the value is stored, as with a lock inside a @Cacheable method.</source>
        <translation>关闭后，锁在回填之前就释放，相当于在 @Cacheable 方法内部加锁。</translation>
    </message>
    <message>
        <source>Unlock after an error</source>
        <translation>出错后解锁</translation>
    </message>
    <message>
        <source>When off, a failed load keeps the lock, as if the finally block were missing.</source>
        <translation>关闭后，回源失败时不释放锁，相当于漏写了 finally。</translation>
    </message>
    <message>
        <source>Hand over the lock</source>
        <translation>移交锁</translation>
    </message>
    <message>
        <source>Scope</source>
        <translation>粒度</translation>
    </message>
    <message>
        <source>Whether each key has its own lock or all share one.</source>
        <translation>每个 Key 各用一把锁，还是全部共用一把。</translation>
    </message>
    <message>
        <source>One lock per key</source>
        <translation>每个 Key 一把锁</translation>
    </message>
    <message>
        <source>One lock for all</source>
        <translation>全局一把锁</translation>
    </message>
    <message>
        <source>Wait for a replica</source>
        <translation>等从节点确认</translation>
    </message>
    <message>
        <source>Limiter</source>
        <translation>限流</translation>
    </message>
    <message>
        <source>Query limit a second</source>
        <translation>每秒查库上限</translation>
    </message>
    <message>
        <source>Above 0, all nodes together may start this many queries in a one-second window. Further requests are turned away.</source>
        <translation>大于 0 时，所有节点在一秒的窗口内合计最多发起这么多查询，超出的请求被降级。</translation>
    </message>
    <message>
        <source>Counted by</source>
        <translation>计数方式</translation>
    </message>
    <message>
        <source>Where queries are counted: in Redis, in one step or two, or on each node against an even share.</source>
        <translation>查询在哪里计数：在 Redis 中一步或分两步完成，或由各节点按均分的额度自行计数。</translation>
    </message>
    <message>
        <source>INCR, then EXPIRE</source>
        <translation>先 INCR 再 EXPIRE</translation>
    </message>
    <message>
        <source>Each node</source>
        <translation>各节点本地</translation>
    </message>
    <message>
        <source>Circuit breaker</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>Each node stops querying for a while when too many of its queries fail, and turns those requests away.</source>
        <translation>查询失败过多时，节点暂停查库一段时间，并降级这些请求。</translation>
    </message>
    <message>
        <source>Open for</source>
        <translation>熔断时长</translation>
    </message>
    <message>
        <source>How long the breaker refuses before it lets one query through as a probe.</source>
        <translation>熔断器拒绝多久之后，放行一个查询去试探。</translation>
    </message>
    <message>
        <source>Failure threshold</source>
        <translation>失败率阈值</translation>
    </message>
    <message>
        <source>The breaker opens when this share of the recent queries has failed.</source>
        <translation>最近的查询中失败达到这个比例，就触发熔断。</translation>
    </message>
    <message>
        <source>Queries judged</source>
        <translation>统计的查询数</translation>
    </message>
    <message>
        <source>How many recent queries the breaker looks at. It stays closed until that many have finished.</source>
        <translation>熔断器统计最近多少次查询。完成的查询不足这个数时不会熔断。</translation>
    </message>
    <message>
        <source>Redis</source>
        <translation>Redis</translation>
    </message>
    <message>
        <source>Topology</source>
        <translation>部署方式</translation>
    </message>
    <message>
        <source>One server; a primary with two replicas and three sentinels; or a cluster of three primaries with a replica each.</source>
        <translation>单机；一主两从加三个哨兵；或三主三从的集群。</translation>
    </message>
    <message>
        <source>One server</source>
        <translation>单机</translation>
    </message>
    <message>
        <source>Sentinel</source>
        <translation>哨兵</translation>
    </message>
    <message>
        <source>Cluster</source>
        <translation>集群</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Strategy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>What a request does when the cached value is missing or too old.</source>
        <translation>缓存值不存在或太旧时，请求怎么做。</translation>
    </message>
    <message>
        <source>No protection</source>
        <translation>无防护</translation>
    </message>
    <message>
        <source>Mutex</source>
        <translation>互斥锁</translation>
    </message>
    <message>
        <source>Logical expiry</source>
        <translation>逻辑过期</translation>
    </message>
    <message>
        <source>Timed refresh</source>
        <translation>定时刷新</translation>
    </message>
    <message>
        <source>Early refresh (XFetch)</source>
        <translation>提前刷新（XFetch）</translation>
    </message>
    <message>
        <source>Counter under a lock</source>
        <translation>加锁计数器</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>How long requests keep arriving. The run ends once the last of them has its outcome.</source>
        <translation>请求持续到达多久。最后一个请求有了结果，运行才结束。</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Requests a second</source>
        <translation>每秒请求数</translation>
    </message>
    <message>
        <source>Requests arrive at this rate however slow the answers are. At 0 only bursts arrive.</source>
        <translation>不管响应多慢，请求都按此速率到达。0 表示只有突发请求。</translation>
    </message>
    <message>
        <source>Arrivals</source>
        <translation>到达方式</translation>
    </message>
    <message>
        <source>Whether requests come at random moments, or at equal gaps from time 0.</source>
        <translation>请求随机到达，还是从 0 时刻起等间隔到达。</translation>
    </message>
    <message>
        <source>At random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Evenly spaced</source>
        <translation>等间隔</translation>
    </message>
    <message>
        <source>Users</source>
        <translation>用户数</translation>
    </message>
    <message>
        <source>Above 0, this many users take the place of the rate: each thinks, asks, and waits for the answer.</source>
        <translation>大于 0 时，用这么多用户取代固定速率：每个用户思考、发请求，再等待响应。</translation>
    </message>
    <message>
        <source>Think time</source>
        <translation>思考时间</translation>
    </message>
    <message>
        <source>How long a user rests before each request.</source>
        <translation>用户每次发请求之前停多久。</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>Key 数量</translation>
    </message>
    <message>
        <source>How many rows exist. The first one is the hot key.</source>
        <translation>共有多少行数据。第一行是热点 Key。</translation>
    </message>
    <message>
        <source>Skew</source>
        <translation>倾斜度</translation>
    </message>
    <message>
        <source>How much the first keys are favoured: 0 treats all alike, and about 1 is typical of real traffic.</source>
        <translation>请求向靠前的 Key 集中的程度：0 表示均匀，真实流量通常在 1 左右。</translation>
    </message>
    <message>
        <source>Share of absent ids</source>
        <translation>无效 ID 占比</translation>
    </message>
    <message>
        <source>The share of requests, from 0 to 1, that ask for an id with no row.</source>
        <translation>查询不存在的 ID 的请求所占比例，取 0 到 1。</translation>
    </message>
    <message>
        <source>Absent ids</source>
        <translation>无效 ID 数量</translation>
    </message>
    <message>
        <source>How many different ids without a row are asked for.</source>
        <translation>会查询多少个不同的不存在的 ID。</translation>
    </message>
    <message>
        <source>Writes a second</source>
        <translation>每秒写入数</translation>
    </message>
    <message>
        <source>How often a row is updated. Writes choose their keys as reads do.</source>
        <translation>数据行的更新频率。写请求选 Key 的方式与读请求相同。</translation>
    </message>
    <message>
        <source>Caller&apos;s timeout</source>
        <translation>调用方超时</translation>
    </message>
    <message>
        <source>After this long the caller gives up and the request has failed, though its thread works on.</source>
        <translation>超过这个时间，调用方放弃，请求算作失败，但处理它的线程仍会继续执行。</translation>
    </message>
    <message>
        <source>Application</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>Instances of the application, which take requests in turn. Each has its own threads, connections, watchdog and clock.</source>
        <translation>应用实例，轮流接收请求。每个实例有自己的线程、连接、看门狗和时钟。</translation>
    </message>
    <message>
        <source>Threads per node</source>
        <translation>每节点线程数</translation>
    </message>
    <message>
        <source>A request occupies a thread until it is answered, also while it sleeps.</source>
        <translation>请求在返回之前一直占用一个线程，休眠时也不例外。</translation>
    </message>
    <message>
        <source>Queue per node</source>
        <translation>每节点队列长度</translation>
    </message>
    <message>
        <source>How many requests may wait for a thread. Any more fail at once.</source>
        <translation>最多有多少请求排队等线程，超出的立即失败。</translation>
    </message>
    <message>
        <source>Rebuild threads</source>
        <translation>重建线程数</translation>
    </message>
    <message>
        <source>Threads on each node that reload values in the background.</source>
        <translation>每个节点上在后台重建缓存的线程。</translation>
    </message>
    <message>
        <source>Rebuild queue</source>
        <translation>重建队列长度</translation>
    </message>
    <message>
        <source>How many rebuilds may wait on each node. One that finds no room releases its lock.</source>
        <translation>每个节点上最多有多少重建任务排队。排不进去的任务会释放它的锁。</translation>
    </message>
    <message>
        <source>Merge misses</source>
        <translation>合并回源</translation>
    </message>
    <message>
        <source>Requests on one node that miss the same key share a single attempt (singleflight).</source>
        <translation>同一节点上未命中同一个 Key 的请求共用一次回源（singleflight）。</translation>
    </message>
    <message>
        <source>Lock twice</source>
        <translation>嵌套加锁</translation>
    </message>
    <message>
        <source>The loader asks for the lock that its request already holds. Only a re-entrant lock grants it.</source>
        <translation>回源方法再次申请本请求已持有的锁。只有可重入锁才会成功。</translation>
    </message>
    <message>
        <source>Redis latency</source>
        <translation>Redis 延迟</translation>
    </message>
    <message>
        <source>Network delay added to every round trip to Redis.</source>
        <translation>每次访问 Redis 额外增加的网络往返延迟。</translation>
    </message>
    <message>
        <source>Redis timeout</source>
        <translation>Redis 超时</translation>
    </message>
    <message>
        <source>A command with no reply after this long has failed.</source>
        <translation>命令超过这个时间没有响应就算失败。</translation>
    </message>
    <message>
        <source>When Redis fails</source>
        <translation>Redis 故障时</translation>
    </message>
    <message>
        <source>Whether a request that cannot use Redis queries the database, with no lock and no fill, or fails.</source>
        <translation>用不了 Redis 的请求是直接查库（不加锁、不回填），还是失败。</translation>
    </message>
    <message>
        <source>Fail</source>
        <translation>直接失败</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>Engine</source>
        <translation>引擎</translation>
    </message>
    <message>
        <source>Where the rows are kept.</source>
        <translation>数据行存放在哪里。</translation>
    </message>
    <message>
        <source>SQLite</source>
        <translation>SQLite</translation>
    </message>
    <message>
        <source>MySQL or MariaDB</source>
        <translation>MySQL 或 MariaDB</translation>
    </message>
    <message>
        <source>Query time</source>
        <translation>查询耗时</translation>
    </message>
    <message>
        <source>A query reads its row as it starts to execute, and answers this much later.</source>
        <translation>查询在开始执行时读取数据行，经过这么久之后返回。</translation>
    </message>
    <message>
        <source>Pool per node</source>
        <translation>每节点连接池</translation>
    </message>
    <message>
        <source>Database connections on each node. Further queries wait for a free one.</source>
        <translation>每个节点的数据库连接数。多出的查询要等空闲连接。</translation>
    </message>
    <message>
        <source>Pool timeout</source>
        <translation>获取连接超时</translation>
    </message>
    <message>
        <source>The longest wait for a connection, after which the query fails.</source>
        <translation>等待连接的最长时间，超时则查询失败。</translation>
    </message>
    <message>
        <source>Capacity</source>
        <translation>并发能力</translation>
    </message>
    <message>
        <source>Query timeout</source>
        <translation>查询超时</translation>
    </message>
    <message>
        <source>After this long the node gives up and frees the connection, but the database finishes the work. 0 means never.</source>
        <translation>超过这个时间，节点放弃并释放连接，但数据库仍会执行完。0 表示永不超时。</translation>
    </message>
    <message>
        <source>Nodes are numbered from 1 to at most %1.</source>
        <translation>节点编号从 1 开始，最大为 %1。</translation>
    </message>
    <message>
        <source>There is no step &quot;%1&quot;.</source>
        <translation>没有“%1”这个步骤。</translation>
    </message>
    <message>
        <source>The event &quot;%1&quot; takes no &quot;%2&quot;. It takes: %3.</source>
        <translation>事件“%1”不接受“%2”。它接受：%3。</translation>
    </message>
    <message>
        <source>The setting %1 stands inside an event. Move it above the [[event]] line.</source>
        <translation>参数 %1 写在了事件里面。请把它移到 [[event]] 这一行之前。</translation>
    </message>
    <message>
        <source>An event has no &quot;%1&quot;.</source>
        <translation>事件没有“%1”这一项。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>There is no event &quot;%1&quot;.</source>
        <translation>没有“%1”这种事件。</translation>
    </message>
    <message>
        <source>%1 is given twice.</source>
        <translation>%1 重复出现。</translation>
    </message>
    <message>
        <source>Begin each %1 with [[%1]], in double brackets.</source>
        <translation>每个 %1 都要以 [[%1]] 开头，用双层方括号。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>A log-normal spread takes p50 and p99 and nothing else, as in { p50 = &quot;80ms&quot;, p99 = &quot;900ms&quot; }.</source>
        <translation>对数正态分布只接受 p50 和 p99，如 { p50 = &quot;80ms&quot;, p99 = &quot;900ms&quot; }。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a number.</source>
        <translation>“%1”不是数字。</translation>
    </message>
    <message>
        <source>This takes one duration, not a spread.</source>
        <translation>这里只接受单个时长，不能是分布。</translation>
    </message>
    <message>
        <source>%1 is out of range: it must be from %2 to %3.</source>
        <translation>%1 超出范围：必须在 %2 到 %3 之间。</translation>
    </message>
    <message>
        <source>p50 must be above zero, and p99 at least as long.</source>
        <translation>p50 必须大于 0，且 p99 不能小于 p50。</translation>
    </message>
    <message>
        <source>The shorter duration comes first, as in &quot;10ms..1s&quot;.</source>
        <translation>较短的时长要写在前面，如 &quot;10ms..1s&quot;。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is neither true nor false.</source>
        <translation>“%1”既不是 true 也不是 false。</translation>
    </message>
    <message>
        <source>%1 is the wrong kind of value.</source>
        <translation>%1 的类型不对。</translation>
    </message>
    <message>
        <source>%1 is the same for all variants. Put it at the top of the file, above the first [[variant]].</source>
        <translation>%1 对所有方案都相同。请把它放在文件开头、第一个 [[variant]] 之前。</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>%1 to %2</source>
        <translation>%1 到 %2</translation>
    </message>
    <message>
        <source>p50 %1, p99 %2</source>
        <translation>p50 %1，p99 %2</translation>
    </message>
    <message>
        <source>The run was stopped, as it would have sent your server more commands a second than the cap of %1. Lower the load, or raise --max-commands (0 lifts the cap).</source>
        <translation>运行已停止，否则每秒发往你的服务器的命令数将超过上限 %1。请降低负载，或调高 --max-commands（0 表示不限）。</translation>
    </message>
    <message>
        <source>Connecting to Redis…</source>
        <translation>正在连接 Redis…</translation>
    </message>
    <message>
        <source>Filling the table…</source>
        <translation>正在写入表数据…</translation>
    </message>
    <message>
        <source>Starting MariaDB…</source>
        <translation>正在启动 MariaDB…</translation>
    </message>
    <message>
        <source>The private Redis servers did not find each other in time. Check that the machine is not overloaded, and run again.</source>
        <translation>私有 Redis 服务器没能及时互相发现。请确认本机没有过载，然后重新运行。</translation>
    </message>
    <message>
        <source>Starting a Redis primary and two replicas…</source>
        <translation>正在启动 Redis 一主两从…</translation>
    </message>
    <message>
        <source>Starting three sentinels…</source>
        <translation>正在启动三个哨兵…</translation>
    </message>
    <message>
        <source>Starting six Redis servers…</source>
        <translation>正在启动六台 Redis…</translation>
    </message>
    <message>
        <source>Joining the servers into a Cluster…</source>
        <translation>正在组建集群…</translation>
    </message>
    <message>
        <source>Waiting for the Cluster to agree…</source>
        <translation>正在等待集群达成一致…</translation>
    </message>
    <message>
        <source>This run will put load on a server that is not on this machine.</source>
        <translation>本次运行会向本机以外的服务器施加负载。</translation>
    </message>
    <message>
        <source>%1
%2</source>
        <translation>%1
%2</translation>
    </message>
    <message>
        <source>Redis: %1 (connections to each primary: up to %2)</source>
        <translation>Redis：%1（每个主节点最多 %2 个连接）</translation>
    </message>
    <message>
        <source>Database: %1 (connections: up to %2)</source>
        <translation>数据库：%1（最多 %2 个连接）</translation>
    </message>
    <message>
        <source>Requests a second: %1</source>
        <translation>每秒请求数：%1</translation>
    </message>
    <message>
        <source>Users who ask again after each answer: %1</source>
        <translation>收到响应后继续请求的用户数：%1</translation>
    </message>
    <message>
        <source>Requests in bursts: %1</source>
        <translation>突发请求数：%1</translation>
    </message>
    <message>
        <source>Writes a second: %1</source>
        <translation>每秒写入数：%1</translation>
    </message>
    <message>
        <source>Keys, removed afterwards: %1</source>
        <translation>Key 数量（结束后删除）：%1</translation>
    </message>
    <message>
        <source>Commands a second at which the run stops: %1</source>
        <translation>每秒命令数上限（超过即停止）：%1</translation>
    </message>
    <message>
        <source>The commands a second have no cap.</source>
        <translation>每秒命令数没有上限。</translation>
    </message>
    <message>
        <source>database.engine = &quot;mysql&quot; needs MariaDB, which was not found. Install it (on Debian or Ubuntu: sudo apt install mariadb-server-core), or use a server of your own with --database.</source>
        <translation>database.engine = &quot;mysql&quot; 需要 MariaDB，但没有找到。请先安装（Debian 或 Ubuntu：sudo apt install mariadb-server-core），或用 --database 指定自己的服务器。</translation>
    </message>
    <message>
        <source>MariaDB did not create its system tables in time. Check that the machine is not overloaded, and run again.</source>
        <translation>MariaDB 没能及时创建系统表。请确认本机没有过载，然后重新运行。</translation>
    </message>
    <message>
        <source>Starting Redis…</source>
        <translation>正在启动 Redis…</translation>
    </message>
    <message>
        <source>Starting Redlock&apos;s five servers…</source>
        <translation>正在启动红锁的五台服务器…</translation>
    </message>
    <message>
        <source>Could not create %1 (%2). Set TMPDIR to a folder with room that you can write to.</source>
        <translation>无法创建 %1（%2）。请把 TMPDIR 设为可写且空间充足的文件夹。</translation>
    </message>
    <message>
        <source>Could not start %1 (%2). Check that it is installed whole.</source>
        <translation>无法启动 %1（%2）。请检查它是否安装完整。</translation>
    </message>
    <message>
        <source>exit status %1</source>
        <translation>退出码 %1</translation>
    </message>
    <message>
        <source>killed by signal %1</source>
        <translation>被信号 %1 终止</translation>
    </message>
    <message>
        <source>Connected to %1, through Sentinel.</source>
        <translation>已通过哨兵连接到 %1。</translation>
    </message>
    <message>
        <source>Connected to a Cluster of %1.</source>
        <translation>已连接到 %1 集群。</translation>
    </message>
    <message>
        <source>Connected to %1.</source>
        <translation>已连接到 %1。</translation>
    </message>
    <message>
        <source>The event %1 is refused on your own Redis: CacheStorm kills and cuts only servers that it started. Remove the event, or use private servers.</source>
        <translation>不能在你自己的 Redis 上执行事件 %1：CacheStorm 只会杀掉或切断由它启动的服务器。请删除该事件，或改用私有服务器。</translation>
    </message>
    <message>
        <source>No address is given, so private servers are used.</source>
        <translation>未填写地址，将使用私有服务器。</translation>
    </message>
    <message>
        <source>Redis at %1 refuses this run&apos;s writes: %2</source>
        <translation>Redis %1 拒绝了本次运行的写入：%2</translation>
    </message>
    <message>
        <source>The scenario sets redis.topology to &quot;%1&quot;, which the Redis at %2 is not. Set it to &quot;single&quot; to run on that Redis as it is.</source>
        <translation>场景把 redis.topology 设为 &quot;%1&quot;，但 Redis %2 不是这种部署方式。设为 &quot;single&quot; 即可按它的现状运行。</translation>
    </message>
    <message>
        <source>Redis at %1 refused &quot;%2&quot;, which a run needs: %3</source>
        <translation>Redis %1 拒绝了运行所需的“%2”：%3</translation>
    </message>
    <message>
        <source>Redis at %1 has stopped answering. Check the server and the network.</source>
        <translation>Redis %1 不再响应。请检查服务器和网络。</translation>
    </message>
    <message>
        <source>Stopped before the servers were ready.</source>
        <translation>服务器还没就绪，运行就被停止了。</translation>
    </message>
    <message>
        <source>%1 could not start (%2). Check that it is the right program, and recent enough. Its log ends: %3</source>
        <translation>%1 无法启动（%2）。请确认程序正确且版本够新。日志末尾：%3</translation>
    </message>
    <message>
        <source>%1 started but never answered. Check that it is the right program, and that the machine is not overloaded.</source>
        <translation>%1 已启动，但一直没有响应。请确认程序正确，且本机没有过载。</translation>
    </message>
    <message>
        <source>The private %1 ended unexpectedly (%2). Run again to get a new one; if memory ran out, use fewer keys. Its log ends: %3</source>
        <translation>私有的 %1 意外退出（%2）。重新运行会启动一个新的；如果是内存不足，请减少 Key 的数量。日志末尾：%3</translation>
    </message>
    <message>
        <source>The private %1 is frozen: something outside CacheStorm stopped its process. Run again to get a new one.</source>
        <translation>私有的 %1 已被冻结：它的进程被 CacheStorm 以外的操作暂停了。重新运行会启动一个新的。</translation>
    </message>
    <message>
        <source>No port on 127.0.0.1 is free for a private server (%1).</source>
        <translation>127.0.0.1 上没有可供私有服务器使用的空闲端口（%1）。</translation>
    </message>
    <message>
        <source>The Redis address is not understood. Write redis://USER:PASSWORD@HOST:PORT/DB, of which only the host is needed; rediss:// for TLS; or redis+sentinel://HOST:PORT,HOST:PORT/NAME with the primary&apos;s name.</source>
        <translation>无法识别 Redis 地址。请写成 redis://USER:PASSWORD@HOST:PORT/DB，其中只有主机是必填的；TLS 用 rediss://；哨兵用 redis+sentinel://HOST:PORT,HOST:PORT/NAME，NAME 是主节点名称。</translation>
    </message>
    <message>
        <source>The database address is not understood. Write mysql://USER:PASSWORD@HOST:PORT/DATABASE, or mysqls:// for TLS. The port and password may be left out.</source>
        <translation>无法识别数据库地址。请写成 mysql://USER:PASSWORD@HOST:PORT/DATABASE，TLS 用 mysqls://。端口和密码可以省略。</translation>
    </message>
    <message>
        <source>Redis did not accept every node&apos;s connection. Check its client limit, or use fewer nodes.</source>
        <translation>Redis 没有接受全部节点的连接。请检查它的客户端数量上限，或减少节点数。</translation>
    </message>
    <message>
        <source>Filling the cache…</source>
        <translation>正在预热缓存…</translation>
    </message>
    <message>
        <source>The name of an export must end in .html, .csv, .png, .svg or .pdf, and %1 does not.</source>
        <translation>导出的文件名必须以 .html、.csv、.png、.svg 或 .pdf 结尾，%1 不符合。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2</source>
        <translation>无法写入 %1：%2</translation>
    </message>
    <message>
        <source>The lock can change hands right here.</source>
        <translation>锁可能恰好在这里易主。</translation>
    </message>
    <message>
        <source>A leaseTime turns the watchdog off.</source>
        <translation>传了 leaseTime，看门狗就不启动。</translation>
    </message>
    <message>
        <source>Other nodes cannot see this lock.</source>
        <translation>其他节点看不到这把锁。</translation>
    </message>
    <message>
        <source>No TTL: only an unlock ends this lock.</source>
        <translation>没有 TTL：只有解锁才能释放。</translation>
    </message>
    <message>
        <source>No finally: a failed query skips the unlock.</source>
        <translation>没有 finally：查询失败就不会解锁。</translation>
    </message>
    <message>
        <source>No TTL in Redis.</source>
        <translation>Redis 中不设 TTL。</translation>
    </message>
    <message>
        <source>A new token: this waits for its own caller.</source>
        <translation>锁的值是新生成的：这里会等自己的调用方。</translation>
    </message>
    <message>
        <source>The request owns the lock, not its thread.</source>
        <translation>锁属于请求，而不是线程。</translation>
    </message>
    <message>
        <source>Whoever&apos;s it is by now.</source>
        <translation>不管此刻是谁的锁，照删不误。</translation>
    </message>
    <message>
        <source>The owner gets in again at once.</source>
        <translation>持有者可以立即重入。</translation>
    </message>
    <message>
        <source>On one node only, and without the lock.</source>
        <translation>只在一个节点上执行，且不加锁。</translation>
    </message>
    <message>
        <source>Renewed every %1.</source>
        <translation>每 %1 续期一次。</translation>
    </message>
    <message>
        <source>A crash right here leaves the lock for ever.</source>
        <translation>恰好在这里宕机，锁就永远不会释放。</translation>
    </message>
    <message>
        <source>Unlocked, but the cache is not filled yet.</source>
        <translation>已解锁，但缓存还没回填。</translation>
    </message>
    <message>
        <source>No leaseTime, so the watchdog renews it.</source>
        <translation>不传 leaseTime，由看门狗续期。</translation>
    </message>
    <message>
        <source>Throws on a pool thread: it is not the owner.</source>
        <translation>在线程池的线程里会抛异常：它不是持有者。</translation>
    </message>
    <message>
        <source>No fresh value</source>
        <translation>没有未过期的值</translation>
    </message>
    <message>
        <source>Lock set, no TTL yet</source>
        <translation>已加锁，还没设 TTL</translation>
    </message>
    <message>
        <source>Got the lock</source>
        <translation>拿到锁</translation>
    </message>
    <message>
        <source>Opened a limiter window</source>
        <translation>开启限流窗口</translation>
    </message>
    <message>
        <source>Loaded the row</source>
        <translation>已查到数据</translation>
    </message>
    <message>
        <source>Fill finished</source>
        <translation>回填完成</translation>
    </message>
    <message>
        <source>Owner checked</source>
        <translation>已校验持有者</translation>
    </message>
    <message>
        <source>Unlock finished</source>
        <translation>解锁完成</translation>
    </message>
    <message>
        <source>Wait for a thread</source>
        <translation>等待线程</translation>
    </message>
    <message>
        <source>Ask the Bloom filter</source>
        <translation>查布隆过滤器</translation>
    </message>
    <message>
        <source>Read the cache</source>
        <translation>读缓存</translation>
    </message>
    <message>
        <source>Wait for another request&apos;s load</source>
        <translation>等其他请求回源</translation>
    </message>
    <message>
        <source>Try the lock</source>
        <translation>尝试加锁</translation>
    </message>
    <message>
        <source>Give the lock a TTL</source>
        <translation>给锁设置 TTL</translation>
    </message>
    <message>
        <source>Sleep</source>
        <translation>休眠</translation>
    </message>
    <message>
        <source>Read the cache again</source>
        <translation>再读缓存</translation>
    </message>
    <message>
        <source>Wait for the lock</source>
        <translation>等锁</translation>
    </message>
    <message>
        <source>Double-check the cache</source>
        <translation>双重检查缓存</translation>
    </message>
    <message>
        <source>Take the lock again</source>
        <translation>再次加锁</translation>
    </message>
    <message>
        <source>Hand over to a rebuild thread</source>
        <translation>交给重建线程</translation>
    </message>
    <message>
        <source>Ask the limiter</source>
        <translation>限流检查</translation>
    </message>
    <message>
        <source>Give the limiter&apos;s count a TTL</source>
        <translation>给限流计数设置 TTL</translation>
    </message>
    <message>
        <source>Ask the breaker</source>
        <translation>熔断检查</translation>
    </message>
    <message>
        <source>Wait for a connection</source>
        <translation>等待连接</translation>
    </message>
    <message>
        <source>Write the row back</source>
        <translation>写回数据库</translation>
    </message>
    <message>
        <source>Fill the cache</source>
        <translation>回填缓存</translation>
    </message>
    <message>
        <source>Renew the lease</source>
        <translation>续期</translation>
    </message>
    <message>
        <source>Check the lock&apos;s owner</source>
        <translation>校验锁的持有者</translation>
    </message>
    <message>
        <source>Release the lock</source>
        <translation>释放锁</translation>
    </message>
    <message>
        <source>Answer the caller</source>
        <translation>返回给调用方</translation>
    </message>
    <message>
        <source>served</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>not found</source>
        <translation>不存在</translation>
    </message>
    <message>
        <source>degraded</source>
        <translation>降级</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>in the background</source>
        <translation>后台执行</translation>
    </message>
    <message>
        <source>unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>There is no language &quot;%1&quot;. Use en or zh.</source>
        <translation>不支持语言“%1”。请使用 en 或 zh。</translation>
    </message>
    <message>
        <source>There is no built-in scenario &quot;%1&quot;.</source>
        <translation>没有名为“%1”的内置场景。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is neither a file nor a built-in scenario.</source>
        <translation>“%1”既不是文件，也不是内置场景。</translation>
    </message>
    <message>
        <source>With these settings no request reaches that step.</source>
        <translation>按当前参数，没有请求会走到该步骤。</translation>
    </message>
    <message>
        <source>With these settings there is no lock in Redis to evict.</source>
        <translation>按当前参数，Redis 中没有可淘汰的锁。</translation>
    </message>
    <message>
        <source>The window has room for four variants. Remove one first.</source>
        <translation>窗口最多容纳四个方案。请先删除一个。</translation>
    </message>
    <message>
        <source>A variant needs a name that no other variant has.</source>
        <translation>方案必须有名称，且不能与其他方案重名。</translation>
    </message>
    <message>
        <source>A scenario needs at least one variant.</source>
        <translation>场景至少需要一个方案。</translation>
    </message>
    <message>
        <source>Something unexpected went wrong: %1</source>
        <translation>发生意外错误：%1</translation>
    </message>
    <message>
        <source>The limiter&apos;s count never resets</source>
        <translation>限流计数永远不会清零</translation>
    </message>
    <message>
        <source>Request %1 stopped at %2, between INCR and EXPIRE, so the count has no TTL; loads refused since: %3.</source>
        <translation>请求 %1 在 %2 时停在了 INCR 和 EXPIRE 之间，计数没能设上 TTL；此后已拒绝 %3 次回源。</translation>
    </message>
    <message>
        <source>The runs used %1, which is less than HikariCP accepts.</source>
        <translation>运行时用的是 %1，低于 HikariCP 允许的最小值。</translation>
    </message>
    <message>
        <source>Pass no lease to tryLock: that would turn the watchdog off.</source>
        <translation>不要给 tryLock 传 leaseTime，否则看门狗不会启动。</translation>
    </message>
    <message>
        <source>Passing a lease turns the watchdog off, as it was in the runs.</source>
        <translation>传入 leaseTime 会关闭看门狗，与运行时一致。</translation>
    </message>
    <message>
        <source>The runs did not use Redisson&apos;s lock, which waits in another way. Their lock was:</source>
        <translation>运行时用的不是 Redisson 的锁，两者的等待方式不同。当时用的锁是：</translation>
    </message>
    <message>
        <source>For each instance, as run in &quot;%1&quot; (instances: %2).</source>
        <translation>每个实例的配置，取自“%1”的运行（共 %2 个实例）。</translation>
    </message>
    <message>
        <source>The variants shared a server, so one may have slowed another.</source>
        <translation>各方案共用了一台服务器，可能互相拖慢。</translation>
    </message>
    <message>
        <source>The run was interrupted. These are the results up to then.</source>
        <translation>运行被中断。以下是中断前的结果。</translation>
    </message>
    <message>
        <source>Over time</source>
        <translation>随时间的变化</translation>
    </message>
    <message>
        <source>Findings in %1</source>
        <translation>“%1”的诊断</translation>
    </message>
    <message>
        <source>And %1 more; --json lists all.</source>
        <translation>另有 %1 项；用 --json 可列出全部。</translation>
    </message>
    <message>
        <source>Missed in %1: %2 is %3, expected %4</source>
        <translation>“%1”未满足预期：%2 为 %3，预期 %4</translation>
    </message>
    <message>
        <source>The machine lagged during this run, so the miss proves nothing. Run it again with less load.</source>
        <translation>运行期间本机出现卡顿，未满足预期不能说明问题。请降低负载后重新运行。</translation>
    </message>
    <message>
        <source>Expectations met: %1 of %2</source>
        <translation>满足的预期：%1 / %2</translation>
    </message>
    <message>
        <source>%1 would change the console&apos;s own connection, so it is not available here.</source>
        <translation>%1 会改变控制台自身的连接，在这里不可用。</translation>
    </message>
    <message>
        <source>The file %1 is missing.</source>
        <translation>缺少文件 %1。</translation>
    </message>
    <message>
        <source>%1 is too large: a lesson&apos;s file has at most %2 bytes.</source>
        <translation>%1 太大：课程文件最多 %2 字节。</translation>
    </message>
    <message>
        <source>There is no track &quot;%1&quot;.</source>
        <translation>没有“%1”这条轨道。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not of the form KEY=VALUE.</source>
        <translation>“%1”不是 KEY=VALUE 的形式。</translation>
    </message>
    <message>
        <source>The range of %1 must go from a lower value to a higher one.</source>
        <translation>%1 的范围必须从小到大。</translation>
    </message>
    <message>
        <source>%1; %2</source>
        <translation>%1；%2</translation>
    </message>
    <message>
        <source>%1 is the end of the range; no limit binds there.</source>
        <translation>%1 已是搜索范围的边界，在那里没有触及任何约束。</translation>
    </message>
    <message>
        <source>There was no time to look beyond %1.</source>
        <translation>来不及尝试 %1 以外的值。</translation>
    </message>
    <message>
        <source>At %1 the machine lagged too much to tell.</source>
        <translation>取 %1 时本机卡顿严重，无法判断。</translation>
    </message>
    <message>
        <source>At %1, %2 (loads: %3).</source>
        <translation>取 %1 时，%2（回源 %3 次）。</translation>
    </message>
    <message>
        <source>Recommended: %1</source>
        <translation>推荐：%1</translation>
    </message>
    <message>
        <source>It met every limit in every condition, on %1 different seeds (loads: %2).</source>
        <translation>在 %1 个不同的种子上，它在每种工况下都满足全部约束（回源 %2 次）。</translation>
    </message>
    <message>
        <source>No request reached the database, so this proves nothing about a rebuild. Try cache.start = &quot;expired&quot;.</source>
        <translation>没有请求到达数据库，因此说明不了重建时的表现。可以试试 cache.start = &quot;expired&quot;。</translation>
    </message>
    <message>
        <source>%1 is safe from %2 to %3.
Below: %4
Above: %5</source>
        <translation>%1 的安全范围是 %2 到 %3。
再低：%4
再高：%5</translation>
    </message>
    <message>
        <source>Each range holds with the other settings as recommended.</source>
        <translation>每个范围都以其他参数取推荐值为前提。</translation>
    </message>
    <message>
        <source>%1 was never met. It came closest with %2, where %3.</source>
        <translation>%1 始终未能满足。最接近的是 %2，此时 %3。</translation>
    </message>
    <message>
        <source>%1 was met only within %2.</source>
        <translation>只有在 %2 的范围内才满足 %1。</translation>
    </message>
    <message>
        <source>No setting passed: none meets %1</source>
        <translation>没有参数通过：都不满足 %1</translation>
    </message>
    <message>
        <source>No setting passed. These limits conflict: %1</source>
        <translation>没有参数通过。以下约束互相冲突：%1</translation>
    </message>
    <message>
        <source>The nearest miss is %1, where %2 (loads: %3).</source>
        <translation>最接近通过的是 %1，此时 %2（回源 %3 次）。</translation>
    </message>
    <message>
        <source>Cells that passed: %1 of %2</source>
        <translation>通过的组合：%1 / %2</translation>
    </message>
    <message>
        <source>Cells that prove nothing, as the machine lagged even with no other run beside them: %1.</source>
        <translation>有 %1 个组合即使单独运行，本机也出现卡顿，结果不能说明问题。</translation>
    </message>
    <message>
        <source>It was stopped early, and covers only the runs that had ended.</source>
        <translation>搜索被提前停止，只涵盖已结束的运行。</translation>
    </message>
    <message>
        <source>%1 is missed in &quot;%2&quot; with %3</source>
        <translation>%1 在“%2”下未满足，实测 %3</translation>
    </message>
    <message>
        <source>disturbed</source>
        <translation>受干扰</translation>
    </message>
    <message>
        <source>passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>missed</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>Runs: %1 of %2</source>
        <translation>已运行：%1 / %2</translation>
    </message>
    <message>
        <source>Coarse pass</source>
        <translation>粗筛</translation>
    </message>
    <message>
        <source>Refining the edge</source>
        <translation>细化边界</translation>
    </message>
    <message>
        <source>Confirming on fresh seeds</source>
        <translation>用新的种子确认</translation>
    </message>
    <message>
        <source>Measuring the safe ranges</source>
        <translation>测量安全范围</translation>
    </message>
    <message>
        <source>%1 · passed: %2 of %3 · about %4 left</source>
        <translation>%1 · 通过：%2 / %3 · 约剩 %4</translation>
    </message>
    <message>
        <source>%1 · passed: %2 of %3 · at most %4 left</source>
        <translation>%1 · 通过：%2 / %3 · 最多还需 %4</translation>
    </message>
    <message>
        <source>This grid has %1 cells, and the limit is %2. Use fewer values, or let tune search the ranges.</source>
        <translation>共有 %1 个组合，超过了上限 %2。请减少取值，或用 tune 在范围内搜索。</translation>
    </message>
    <message>
        <source>Choose at least one setting to vary.</source>
        <translation>请至少选择一个要调整的参数。</translation>
    </message>
    <message>
        <source>At most %1 settings can be tuned together.</source>
        <translation>最多同时调优 %1 个参数。</translation>
    </message>
    <message>
        <source>With the other settings as they are, %1 has no effect, so there is nothing to tune.</source>
        <translation>在当前的其他参数下，%1 不起作用，无需调优。</translation>
    </message>
    <message>
        <source>A budget of %1 is too short to try a setting and then confirm it, as one run takes %2 or more.</source>
        <translation>%1 的时间不够先尝试再确认一组参数，因为运行一次至少要 %2。</translation>
    </message>
    <message>
        <source>A hot key expires under load</source>
        <translation>热点 Key 在高负载下过期</translation>
    </message>
    <message>
        <source>Normal</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Slow database</source>
        <translation>数据库变慢</translation>
    </message>
    <message>
        <source>Holder crashes</source>
        <translation>持锁者宕机</translation>
    </message>
    <message>
        <source>Holder pauses</source>
        <translation>持锁者停顿</translation>
    </message>
    <message>
        <source>%1, query at p99</source>
        <translation>%1，查询耗时取 p99</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Variant</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Loads</source>
        <translation>回源次数</translation>
    </message>
    <message>
        <source>The language: en or zh</source>
        <translation>语言：en 或 zh</translation>
    </message>
    <message>
        <source>Print JSON</source>
        <translation>输出 JSON</translation>
    </message>
    <message>
        <source>A scenario file or a built-in name</source>
        <translation>场景文件或内置场景的名称</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Use your own Redis: redis://, rediss:// or redis+sentinel://</source>
        <translation>使用自己的 Redis：redis://、rediss:// 或 redis+sentinel://</translation>
    </message>
    <message>
        <source>Use your own MySQL: mysql://</source>
        <translation>使用自己的 MySQL：mysql://</translation>
    </message>
    <message>
        <source>The certificates to trust for TLS</source>
        <translation>TLS 要信任的证书</translation>
    </message>
    <message>
        <source>The program to start as a private Redis</source>
        <translation>用来启动私有 Redis 的程序</translation>
    </message>
    <message>
        <source>The most commands a second on your own servers (50000; 0 lifts the cap)</source>
        <translation>每秒发往你自己服务器的命令数上限（默认 50000；0 表示不限）</translation>
    </message>
    <message>
        <source>Send load to another host without asking first</source>
        <translation>不经确认就向其他主机施加负载</translation>
    </message>
    <message>
        <source>Replace a setting, or expect.METRIC, in every variant</source>
        <translation>在所有方案中替换一个参数或 expect.METRIC</translation>
    </message>
    <message>
        <source>A setting to vary, in every variant</source>
        <translation>要在所有方案中变动的参数</translation>
    </message>
    <message>
        <source>The most runs at once (what the machine allows; 1 on your own servers)</source>
        <translation>最多同时运行几个（默认视本机能力而定；在你自己的服务器上为 1）</translation>
    </message>
    <message>
        <source>Write a .html, .csv, .json, .png or .svg file; for tune also .toml or .properties</source>
        <translation>写出 .html、.csv、.json、.png 或 .svg 文件；tune 还支持 .toml 和 .properties</translation>
    </message>
    <message>
        <source>List the built-in scenarios</source>
        <translation>列出内置场景</translation>
    </message>
    <message>
        <source>Print a scenario as a commented file to edit</source>
        <translation>把场景输出为带注释的文件，便于编辑</translation>
    </message>
    <message>
        <source>Run a storm and print its results</source>
        <translation>运行场景并输出结果</translation>
    </message>
    <message>
        <source>Keep the recording in this file</source>
        <translation>把运行记录保存到此文件</translation>
    </message>
    <message>
        <source>Print or export a recorded run</source>
        <translation>输出或导出一份运行记录</translation>
    </message>
    <message>
        <source>A .storm file</source>
        <translation>.storm 文件</translation>
    </message>
    <message>
        <source>Write a .html, .png, .svg, .pdf or .csv file</source>
        <translation>写出 .html、.png、.svg、.pdf 或 .csv 文件</translation>
    </message>
    <message>
        <source>Run every combination of some values</source>
        <translation>运行若干取值的所有组合</translation>
    </message>
    <message>
        <source>Runs of each cell, on different seeds</source>
        <translation>每个组合用不同的种子运行几次</translation>
    </message>
    <message>
        <source>Search ranges for the settings that meet every expectation</source>
        <translation>在给定范围内搜索满足全部预期的参数</translation>
    </message>
    <message>
        <source>The longest that the search may take (60s)</source>
        <translation>搜索的最长用时（默认 60s）</translation>
    </message>
    <message>
        <source>Cache stampedes on real Redis, drawn live. With no subcommand, it opens the window.</source>
        <translation>在真实的 Redis 上重现缓存击穿，并实时绘图。不带子命令时打开窗口。</translation>
    </message>
    <message>
        <source>A scenario file, a built-in name or a recording to open</source>
        <translation>要打开的场景文件、内置场景名称或运行记录</translation>
    </message>
    <message>
        <source>Start the storm at once</source>
        <translation>立即开始运行</translation>
    </message>
    <message>
        <source>%1. See cachestorm --help.</source>
        <translation>%1。参见 cachestorm --help。</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>Send this load?</source>
        <translation>确定施加这些负载吗？</translation>
    </message>
    <message>
        <source>Nothing was sent. Add --yes to agree to this load.</source>
        <translation>没有发送任何负载。加上 --yes 表示同意施加。</translation>
    </message>
    <message>
        <source>The display cannot be opened. Without one, try: cachestorm run demo</source>
        <translation>无法连接图形显示。没有图形界面时可以试试：cachestorm run demo</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>%1 of %2 · requests: %3 · DB queries: %4</source>
        <translation>%1 / %2 · 请求：%3 · 查库：%4</translation>
    </message>
    <message>
        <source>The name after --save must end in .storm.</source>
        <translation>--save 后的文件名必须以 .storm 结尾。</translation>
    </message>
    <message>
        <source>%1 was not written, as nothing is recommended.</source>
        <translation>没有可推荐的参数，因此未写入 %1。</translation>
    </message>
    <message>
        <source>The results could not be written to standard output.</source>
        <translation>无法把结果写到标准输出。</translation>
    </message>
    <message>
        <source>There is no display, so here is the report instead of the window.</source>
        <translation>没有图形界面，改为在终端输出报告。</translation>
    </message>
    <message>
        <source>There is no display, so here is a short demo instead of the window. See cachestorm --help for what else works in a terminal.</source>
        <translation>没有图形界面，改为在终端运行一段简短的演示。终端里的其他用法见 cachestorm --help。</translation>
    </message>
    <message>
        <source>There is no display, so the storm runs in the terminal.</source>
        <translation>没有图形界面，改为在终端运行。</translation>
    </message>
    <message>
        <source>There is no display for the window. Try: cachestorm run %1</source>
        <translation>没有图形界面，无法打开窗口。可以试试：cachestorm run %1</translation>
    </message>
    <message>
        <source>Redis does not answer.</source>
        <translation>Redis 没有响应。</translation>
    </message>
    <message>
        <source>Redis did not answer in time, so the console gave up. If a script never ends, start a run: that replaces the server.</source>
        <translation>Redis 响应超时，控制台已放弃等待。如果脚本一直不结束，开始一次运行即可换一台新的服务器。</translation>
    </message>
    <message>
        <source>A quote is not closed, or is not followed by a space.</source>
        <translation>引号没有闭合，或闭合后缺少空格。</translation>
    </message>
    <message>
        <source>That recording is not a whole run of this lesson as it is written, so it was not attached.</source>
        <translation>该运行记录不是本课原始场景的完整运行，因此没有关联。</translation>
    </message>
    <message>
        <source>The lesson has changed since this rehearsal was recorded. Run it and attach the new run.</source>
        <translation>录下这次彩排之后，课程有过改动。请重新运行并关联新的记录。</translation>
    </message>
    <message>
        <source>This is nested too deeply.</source>
        <translation>嵌套层数太多。</translation>
    </message>
    <message>
        <source>%1: This is not valid TOML in UTF-8: %2</source>
        <translation>%1：不是有效的 UTF-8 编码的 TOML：%2</translation>
    </message>
    <message>
        <source>This must be a table, with keys from: %1.</source>
        <translation>这里必须是一个表，可用的键有：%1。</translation>
    </message>
    <message>
        <source>There is no key &quot;%1&quot; here.</source>
        <translation>这里没有“%1”这个键。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is missing.</source>
        <translation>缺少“%1”。</translation>
    </message>
    <message>
        <source>This must be a list, in square brackets.</source>
        <translation>这里必须是用方括号括起的列表。</translation>
    </message>
    <message>
        <source>This must be text, in quotes.</source>
        <translation>这里必须是带引号的文本。</translation>
    </message>
    <message>
        <source>This must be a number.</source>
        <translation>这里必须是数字。</translation>
    </message>
    <message>
        <source>This must be true or false.</source>
        <translation>这里必须是 true 或 false。</translation>
    </message>
    <message>
        <source>This needs text under &quot;en&quot; or &quot;zh&quot;.</source>
        <translation>这里需要在“en”或“zh”下填写文本。</translation>
    </message>
    <message>
        <source>There is no lesson in %1. A lesson is a folder with a lesson.toml and a scenario.toml.</source>
        <translation>%1 中没有课程。一节课是一个含有 lesson.toml 和 scenario.toml 的文件夹。</translation>
    </message>
    <message>
        <source>There is no finding &quot;%1&quot;.</source>
        <translation>没有“%1”这种诊断。</translation>
    </message>
    <message>
        <source>This needs one name for each of the scenario&apos;s variants.</source>
        <translation>这里需要为场景中的每个方案各写一个名称。</translation>
    </message>
    <message>
        <source>A choice needs &quot;when&quot;: what the run shows if it is right.</source>
        <translation>选项需要“when”：该选项正确时，运行结果应满足的条件。</translation>
    </message>
    <message>
        <source>A prediction has either a &quot;figure&quot; or from 2 to %1 choices.</source>
        <translation>预测题要么有“figure”，要么有 2 到 %1 个选项。</translation>
    </message>
    <message>
        <source>A tolerance is a share from 0 to 1: 0.25 is a quarter.</source>
        <translation>容差是 0 到 1 之间的比例：0.25 表示四分之一。</translation>
    </message>
    <message>
        <source>&quot;from&quot; must come before &quot;to&quot;.</source>
        <translation>“from”必须早于“to”。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a figure. Write the variant&apos;s number and a metric, as in 1.db_queries.</source>
        <translation>“%1”不是有效的数据项。请写方案序号加指标，如 1.db_queries。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; names a variant that the scenario does not have. The last is number %2.</source>
        <translation>“%1”指向的方案在场景中不存在。最大的序号是 %2。</translation>
    </message>
    <message>
        <source>Busiest server&apos;s share</source>
        <translation>最忙服务器的占比</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a condition. Write it like &quot;1.waited &gt; 50&quot;.</source>
        <translation>“%1”不是有效的条件。请写成 &quot;1.waited &gt; 50&quot; 的形式。</translation>
    </message>
    <message>
        <source>Your progress in %1 comes from a newer CacheStorm. It is left as it is, and what you do now is not saved.</source>
        <translation>%1 中的学习进度来自更新版本的 CacheStorm。该文件保持原样，本次的进度不会保存。</translation>
    </message>
    <message>
        <source>Your progress in %1 cannot be read. It is left as it is, and what you do now is not saved. Repair or remove the file.</source>
        <translation>无法读取 %1 中的学习进度。该文件保持原样，本次的进度不会保存。请修复或删除它。</translation>
    </message>
    <message>
        <source>You predicted something else.</source>
        <translation>你当时的预测与此不同。</translation>
    </message>
    <message>
        <source>Run a lesson, and its figures will appear here.</source>
        <translation>运行一节课，它的数据就会出现在这里。</translation>
    </message>
    <message>
        <source>What you measured</source>
        <translation>你的实测数据</translation>
    </message>
    <message>
        <source>A common wrong answer: %1</source>
        <translation>常见的错误回答：%1</translation>
    </message>
    <message>
        <source>Questions that you missed</source>
        <translation>没答上的题</translation>
    </message>
    <message>
        <source>Cache stampedes: a revision sheet</source>
        <translation>缓存击穿复习提纲</translation>
    </message>
    <message>
        <source>The name of a revision sheet must end in .html or .pdf, and %1 does not.</source>
        <translation>复习提纲的文件名必须以 .html 或 .pdf 结尾，%1 不符合。</translation>
    </message>
    <message>
        <source>Export a revision sheet</source>
        <translation>导出复习提纲</translation>
    </message>
    <message>
        <source>This machine was too busy during the run for its timings to be trusted, so it is not graded.</source>
        <translation>运行期间本机太忙，耗时数据不可信，本次不判对错。</translation>
    </message>
    <message>
        <source>This run did not go as the lesson describes, so it is not graded. These are its figures.</source>
        <translation>本次运行与课程描述的情形不符，不判对错。以下是它的数据。</translation>
    </message>
    <message>
        <source>In Spring Boot</source>
        <translation>Spring Boot 配置</translation>
    </message>
    <message>
        <source>Every cell</source>
        <translation>全部组合</translation>
    </message>
    <message>
        <source>The tuned scenario</source>
        <translation>调优后的场景</translation>
    </message>
    <message>
        <source>The scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Nothing is recommended, so there are no tuned settings to save.</source>
        <translation>没有可推荐的参数，因此没有调优结果可保存。</translation>
    </message>
    <message>
        <source>The name %1 must end in one of these: %2.</source>
        <translation>文件名 %1 必须以下列之一结尾：%2。</translation>
    </message>
    <message>
        <source>Give a percentage, as in 1%.</source>
        <translation>请填写百分比，如 1%。</translation>
    </message>
    <message>
        <source>One hot key expires, three ways</source>
        <translation>热点 Key 过期的三种应对</translation>
    </message>
    <message>
        <source>Flash sale: the product page expires at the peak</source>
        <translation>秒杀：商品页缓存在高峰时过期</translation>
    </message>
    <message>
        <source>1,000 users with no pause, as fast as Redis answers</source>
        <translation>1000 个用户不停请求，压到 Redis 的极限</translation>
    </message>
    <message>
        <source>How long should a fixed lease be?</source>
        <translation>固定过期时间该设多长？</translation>
    </message>
    <message>
        <source>Four defences on the same traffic</source>
        <translation>同样的流量，四种防护</translation>
    </message>
    <message>
        <source>XFetch</source>
        <translation>XFetch</translation>
    </message>
    <message>
        <source>Stopped by the Bloom filter</source>
        <translation>布隆过滤器拦截</translation>
    </message>
    <message>
        <source>Requests for an id that the Bloom filter knew to have no row.</source>
        <translation>被布隆过滤器判定为不存在而拦下的请求。</translation>
    </message>
    <message>
        <source>Stopped by the limiter</source>
        <translation>限流拦截</translation>
    </message>
    <message>
        <source>Loads that the limiter did not admit.</source>
        <translation>被限流器拒绝的回源。</translation>
    </message>
    <message>
        <source>Stopped by the breaker</source>
        <translation>熔断拦截</translation>
    </message>
    <message>
        <source>Loads that an open circuit breaker did not admit.</source>
        <translation>熔断器打开期间被拒绝的回源。</translation>
    </message>
    <message>
        <source>Rebuilds rejected</source>
        <translation>重建被拒绝</translation>
    </message>
    <message>
        <source>Background rebuilds that found the rebuild queue full, and gave their lock back.</source>
        <translation>因重建队列已满而放弃并释放锁的后台重建。</translation>
    </message>
    <message>
        <source>Redis errors</source>
        <translation>Redis 错误</translation>
    </message>
    <message>
        <source>Commands to the cache&apos;s Redis that failed or timed out.</source>
        <translation>发往缓存 Redis 后出错或超时的命令。</translation>
    </message>
    <message>
        <source>The longest: %1</source>
        <translation>最长的一次：%1</translation>
    </message>
    <message>
        <source>This is not valid TOML (%1).</source>
        <translation>这不是有效的 TOML（%1）。</translation>
    </message>
    <message>
        <source>redis-server was not found. Install Redis %1 or later (on Debian or Ubuntu: sudo apt install redis-tools), or use a server of your own with --redis.</source>
        <translation>找不到 redis-server。请安装 Redis %1 或更高版本（Debian 或 Ubuntu：sudo apt install redis-tools），或用 --redis 指定自己的服务器。</translation>
    </message>
    <message>
        <source>Redis refused the warm-up: %1. Check that it has memory to spare and lets this user write.</source>
        <translation>Redis 拒绝了预热：%1。请确认内存有富余，且该用户有写权限。</translation>
    </message>
    <message>
        <source>No library reads these by itself. They take effect once your code does:</source>
        <translation>没有哪个库会自动读取这些配置，要在代码里读取后才生效：</translation>
    </message>
    <message>
        <source>On Redisson&apos;s Config, before Redisson.create(config):</source>
        <translation>在 Redisson.create(config) 之前，对 Redisson 的 Config 设置：</translation>
    </message>
    <message>
        <source>Only a request that finds no old value waits:</source>
        <translation>只有读不到旧值的请求才等待：</translation>
    </message>
    <message>
        <source>The runs also assumed these, which this file does not set:</source>
        <translation>运行时还用到以下取值，本文件不设置它们：</translation>
    </message>
    <message>
        <source>Missed in %1: %2 has no value, as there was no request to measure; expected %4</source>
        <translation>%1 未达到预期：没有可统计的请求，%2 没有值，预期为 %4</translation>
    </message>
    <message>
        <source>An event never fired, so meeting the expectations proves nothing about it.</source>
        <translation>有事件始终没有触发，所以即使达到了预期，也不能说明系统经得起它。</translation>
    </message>
    <message>
        <source>Make a request get there: start with an empty cache, or expire the key first.</source>
        <translation>让请求走到这一步：从空缓存开始，或者先让这个键过期。</translation>
    </message>
    <message>
        <source>Move the event earlier, or raise the duration.</source>
        <translation>把事件提前，或者延长运行时间。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2, and version %3 was served for another %4: the invalidation came late or not at all, or requests shared an earlier load.</source>
        <translation>第 %1 行在 %2 被修改，之后的 %4 内仍返回版本 %3：缓存失效得太晚或没有失效，或者请求共用了更早开始的那次加载。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; was due at %2, but the run had ended at %3.</source>
        <translation>“%1”定在 %2 触发，但运行在 %3 就结束了。</translation>
    </message>
    <message>
        <source>From %2 on, &quot;%1&quot; waited for a request to reach the step &quot;%3&quot;, and none did.</source>
        <translation>从 %2 起，“%1”一直在等请求走到“%3”这一步，但没有请求走到。</translation>
    </message>
    <message>
        <source>From %2 on, &quot;%1&quot; waited for a request, and none came.</source>
        <translation>从 %2 起，“%1”一直在等请求，但没有请求到来。</translation>
    </message>
    <message>
        <source>An event never fired, so the run did not test it</source>
        <translation>有事件始终没有触发，本次运行没有测到它</translation>
    </message>
    <message>
        <source>Request %1 on node %2 worked for %6, but its %3 lease ran out at %4, and no watchdog renewed it.</source>
        <translation>节点 %2 上的请求 %1 执行了 %6，但锁的过期时间只有 %3，锁在 %4 过期，也没有看门狗为它续期。</translation>
    </message>
    <message>
        <source>Request %5 deleted the lock at %4, when it belonged to request %1 on node %2.</source>
        <translation>请求 %5 在 %4 删除了锁，而当时锁属于节点 %2 上的请求 %1。</translation>
    </message>
    <message>
        <source>The lock of request %1 on node %2 was evicted from Redis at %4, before its lease ran out.</source>
        <translation>节点 %2 上请求 %1 的锁还没过期，就在 %4 被 Redis 淘汰了。</translation>
    </message>
    <message>
        <source>The lock of request %1 on node %2 had left Redis by %4, before its lease ran out, and no node removed it.</source>
        <translation>到 %4 时，节点 %2 上请求 %1 的锁还没过期却已不在 Redis 中，也没有任何节点删除过它。</translation>
    </message>
    <message>
        <source>Redis died at %4, and the lock of request %1 on node %2 went with it.</source>
        <translation>Redis 在 %4 宕机，节点 %2 上请求 %1 的锁随之丢失。</translation>
    </message>
    <message>
        <source>The primary died at %4, and the server that took over did not have the lock of request %1 on node %2.</source>
        <translation>主节点在 %4 宕机，接替它的服务器上没有节点 %2 上请求 %1 的锁。</translation>
    </message>
    <message>
        <source>Servers died, and from %4 the lock of request %1 on node %2 was on fewer than three of Redlock&apos;s five.</source>
        <translation>有服务器宕机，从 %4 起，Redlock 的五台服务器中，存有节点 %2 上请求 %1 的锁的已不足三台。</translation>
    </message>
    <message>
        <source>The run was stopped because its recording reached the limit of 2 GB. These are the results up to then. Shorten the run, or make fewer requests take the lock or query.</source>
        <translation>记录达到 2 GB 的上限，运行已停止。以下是到那时为止的结果。请缩短运行时间，或减少加锁、查库的请求。</translation>
    </message>
    <message>
        <source>The first Redis error in %1: %2</source>
        <translation>%1 中的第一个 Redis 错误：%2</translation>
    </message>
    <message>
        <source>This recording has no scenario, so it cannot be run again.</source>
        <translation>这份记录不含场景，无法重新运行。</translation>
    </message>
    <message>
        <source>The database at %1 refused the login. Either the user name or password is wrong, or this user needs a client certificate (REQUIRE X509), which CacheStorm cannot send.</source>
        <translation>数据库 %1 拒绝了登录。可能是用户名或密码有误，也可能是该用户需要客户端证书（REQUIRE X509），而 CacheStorm 不支持客户端证书。</translation>
    </message>
    <message>
        <source>The database at %1 refused the login. Either this user must connect over TLS (REQUIRE SSL), so that the address must start with mysqls://, or the user name or password is wrong.</source>
        <translation>数据库 %1 拒绝了登录。可能是该用户必须通过 TLS 连接（REQUIRE SSL），这时地址应以 mysqls:// 开头；也可能是用户名或密码有误。</translation>
    </message>
    <message>
        <source>The database at %1 allows too few connections (%2). Lower database.pool or app.nodes, or run fewer variants.</source>
        <translation>数据库 %1 允许的连接数不够（%2）。请调低 database.pool 或 app.nodes，或减少方案数。</translation>
    </message>
    <message>
        <source>The database at %1 accepts only TLS (%2). Start the address with mysqls://.</source>
        <translation>数据库 %1 只接受 TLS 连接（%2）。请让地址以 mysqls:// 开头。</translation>
    </message>
    <message>
        <source>Redis refused &quot;%1&quot;, which this run needs: %2</source>
        <translation>Redis 拒绝执行本次运行需要的“%1”：%2</translation>
    </message>
    <message>
        <source>%1 is Redis %2, but CacheStorm needs Redis %3 or later, or Valkey. Upgrade it, or use another server.</source>
        <translation>%1 是 Redis %2，而 CacheStorm 需要 Redis %3 或更高版本，或者 Valkey。请升级，或换一台服务器。</translation>
    </message>
    <message>
        <source>Reads that arrived: the sum of served, not found, degraded, failed and unfinished.</source>
        <translation>到达的读请求数：成功、未找到、降级、失败与未完成之和。</translation>
    </message>
    <message>
        <source>Unfinished</source>
        <translation>未完成</translation>
    </message>
    <message>
        <source>Requests still under way when the run was stopped. They are not errors.</source>
        <translation>停止运行时仍在处理中的请求，不算错误。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a duration. Give a number and one of the units us, ms, s, m, h or d, as in &quot;200ms&quot; or &quot;1m30s&quot;.</source>
        <translation>“%1”不是时长。请写数字加单位 us、ms、s、m、h 或 d，如 &quot;200ms&quot; 或 &quot;1m30s&quot;。</translation>
    </message>
    <message>
        <source>%1 needs a unit: us, ms, s, m, h or d, as in &quot;%1ms&quot;.</source>
        <translation>%1 缺少单位：us、ms、s、m、h 或 d，如 &quot;%1ms&quot;。</translation>
    </message>
    <message>
        <source>The run was stopped, as Redis at %1 no longer tells this user how full it is. Allow the user INFO.</source>
        <translation>运行已停止：当前用户已无法查看 Redis %1 的内存用量。请给该用户 INFO 权限。</translation>
    </message>
    <message>
        <source>The run was stopped, as Redis at %1 came close to evicting keys: it uses %2 of its maxmemory of %3. Other clients, or settings changed during the run, took the room. Free some memory there, or use private servers.</source>
        <translation>运行已停止：Redis %1 即将开始淘汰 Key（已用 %2，maxmemory 为 %3）。空间被其他客户端或运行中修改的设置占用了。请释放一些内存，或改用私有服务器。</translation>
    </message>
    <message>
        <source>Values, with their fences, tokens and error markers (%1)</source>
        <translation>缓存值及其防护令牌、令牌计数器和错误标记（%1 个）</translation>
    </message>
    <message>
        <source>Lower traffic.keys.</source>
        <translation>请调低 traffic.keys。</translation>
    </message>
    <message>
        <source>Markers and tokens for ids that have no row (%1)</source>
        <translation>不存在的 ID 的标记和令牌计数器（%1 个）</translation>
    </message>
    <message>
        <source>Lower traffic.absent_ids, or send fewer requests for absent ids.</source>
        <translation>请调低 traffic.absent_ids，或减少对不存在 ID 的请求。</translation>
    </message>
    <message>
        <source>Locks (%1)</source>
        <translation>锁（%1 个）</translation>
    </message>
    <message>
        <source>Lower traffic.keys or traffic.absent_ids.</source>
        <translation>请调低 traffic.keys 或 traffic.absent_ids。</translation>
    </message>
    <message>
        <source>Connections (%1)</source>
        <translation>连接（%1 个）</translation>
    </message>
    <message>
        <source>Lower app.nodes or run fewer variants. With lock.replica_ack, each node opens many more connections.</source>
        <translation>请调低 app.nodes 或减少方案数。开启 lock.replica_ack 后，每个节点的连接会多出很多。</translation>
    </message>
    <message>
        <source>Commands and replies under way</source>
        <translation>处理中的命令和响应</translation>
    </message>
    <message>
        <source>Lower app.threads or app.nodes.</source>
        <translation>请调低 app.threads 或 app.nodes。</translation>
    </message>
    <message>
        <source>Other runs under way</source>
        <translation>其他正在进行的运行</translation>
    </message>
    <message>
        <source>Run fewer at once (--jobs).</source>
        <translation>请减少同时进行的运行数（--jobs）。</translation>
    </message>
    <message>
        <source>Larger hash tables for the server&apos;s keys</source>
        <translation>服务器 Key 哈希表的扩容</translation>
    </message>
    <message>
        <source>Scripts and command statistics</source>
        <translation>脚本和命令统计</translation>
    </message>
    <message>
        <source>%1
  %2: %3</source>
        <translation>%1
  %2：%3</translation>
    </message>
    <message>
        <source>This run could add %1 to Redis at %2, which does not tell this user whether that would evict other keys. The room would go to:</source>
        <translation>本次运行最多会在 Redis %2 上多占用 %1，而当前用户无法得知这是否会淘汰其他 Key。占用明细：</translation>
    </message>
    <message>
        <source>Allow the user INFO, so that CacheStorm can see how much room there is.</source>
        <translation>请给该用户 INFO 权限，以便 CacheStorm 查看剩余空间。</translation>
    </message>
    <message>
        <source>This run could add %1 to Redis at %2, which has only %3 to spare: it uses %4 of its maxmemory of %5, and %6 must stay free so that it evicts no keys. The room would go to:</source>
        <translation>本次运行最多会在 Redis %2 上多占用 %1，但可用空间只有 %3：已用 %4，maxmemory 为 %5，还须留出 %6 以免淘汰 Key。占用明细：</translation>
    </message>
    <message>
        <source>To run it as it is, free some memory there, raise maxmemory, or use private servers.</source>
        <translation>若要按原样运行，请释放一些内存、调高 maxmemory，或改用私有服务器。</translation>
    </message>
    <message>
        <source>%1 did not tell its version. Check that it is the right program.</source>
        <translation>%1 没有给出版本号。请确认程序是否正确。</translation>
    </message>
    <message>
        <source>At %1 an event never fired, so nothing is proven there.</source>
        <translation>取 %1 时有事件始终没有触发，结果不能说明问题。</translation>
    </message>
    <message>
        <source>No answer: the budget of %1 ran out before any setting passed.</source>
        <translation>没有结论：%1 的时间已用完，还没有参数通过。</translation>
    </message>
    <message>
        <source>No answer: the budget of %1 ran out before a setting that passed was confirmed on fresh seeds.</source>
        <translation>没有结论：%1 的时间已用完，通过的参数还没有在新的种子上得到确认。</translation>
    </message>
    <message>
        <source>No answer: the search did not finish.</source>
        <translation>没有结论：搜索没有完成。</translation>
    </message>
    <message>
        <source>No answer: the machine lagged in every run.</source>
        <translation>没有结论：每次运行时本机都出现了卡顿。</translation>
    </message>
    <message>
        <source>No answer: wherever the limits were met, an event never fired.</source>
        <translation>没有结论：满足限制的组合里，都有事件始终没有触发。</translation>
    </message>
    <message>
        <source>Of %1 = %2..%3, these were tried: %4.</source>
        <translation>在 %1 = %2..%3 中，已试过：%4。</translation>
    </message>
    <message>
        <source>No run ended in that time. Give the search more time, or shorten the runs.</source>
        <translation>这段时间内没有一次运行结束。请给搜索更多时间，或缩短每次运行。</translation>
    </message>
    <message>
        <source>A run took about %1. Give the search more time, or narrow the ranges.</source>
        <translation>每次运行约需 %1。请给搜索更多时间，或缩小范围。</translation>
    </message>
    <message>
        <source>None of the cells that were tried met these limits together: %1.</source>
        <translation>已试过的组合都不能同时满足这些限制：%1。</translation>
    </message>
    <message>
        <source>Cells that prove nothing, as an event never fired: %1. Run one by itself to see which event, and why.</source>
        <translation>有 %1 个组合因事件始终没有触发，结果不能说明问题。单独运行其中一个，可以看到是哪个事件及其原因。</translation>
    </message>
    <message>
        <source>not tested</source>
        <translation>未测到</translation>
    </message>
    <message>
        <source>A run ended early, so its cell cannot be judged. Run those settings by themselves to see why.</source>
        <translation>有一次运行提前结束，无法判定它所在的组合。请单独运行这组参数，查看原因。</translation>
    </message>
    <message>
        <source>An address belongs right after --redis or --database.</source>
        <translation>地址应紧跟在 --redis 或 --database 后面。</translation>
    </message>
    <message>
        <source>There is no option &quot;%1&quot;.</source>
        <translation>没有“%1”这个选项。</translation>
    </message>
    <message>
        <source>There are too many arguments. An address with a space in it needs quotes.</source>
        <translation>命令行参数过多。含空格的地址要加引号。</translation>
    </message>
    <message>
        <source>These arguments were not expected: %1. See cachestorm --help.</source>
        <translation>多余的命令行参数：%1。请参阅 cachestorm --help。</translation>
    </message>
    <message>
        <source>Look for an error marker</source>
        <translation>查看是否有失败标记</translation>
    </message>
    <message>
        <source>Take a fencing token</source>
        <translation>获取防护令牌</translation>
    </message>
    <message>
        <source>Store a null marker</source>
        <translation>缓存空值</translation>
    </message>
    <message>
        <source>Store an error marker</source>
        <translation>写入失败标记</translation>
    </message>
    <message>
        <source>%1 on the virtual clock</source>
        <translation>%1（虚拟时钟）</translation>
    </message>
    <message>
        <source>%1 in real time</source>
        <translation>%1（真实时间）</translation>
    </message>
    <message>
        <source>The virtual clock needs redis.topology = &quot;single&quot;, as Sentinel and Cluster replicate and fail over in real time.</source>
        <translation>虚拟时钟要求 redis.topology = &quot;single&quot;，因为哨兵和集群的复制与故障转移按真实时间进行。</translation>
    </message>
    <message>
        <source>The virtual clock needs database.engine = &quot;sqlite&quot;, as MySQL&apos;s queries take real time.</source>
        <translation>虚拟时钟要求 database.engine = &quot;sqlite&quot;，因为 MySQL 的查询消耗真实时间。</translation>
    </message>
    <message>
        <source>%1 Set clock to &quot;real&quot; to run in real time.</source>
        <translation>%1把 clock 设为 &quot;real&quot; 即可按真实时间运行。</translation>
    </message>
    <message>
        <source>The same seed gives the same arrivals, keys and random durations. On the virtual clock it gives the same results, while real timing still varies.</source>
        <translation>相同的种子产生相同的到达时刻、键和随机时长。在虚拟时钟上结果也完全相同，而真实时间下的耗时仍会有波动。</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>The virtual clock skips all waiting, so a run is exact and quick. It needs a private single Redis and SQLite. Left on automatic, a single run is in real time, and commands that repeat runs use the virtual clock where they can.</source>
        <translation>虚拟时钟跳过所有等待，运行既精确又快。它需要私有的单机 Redis 和 SQLite。设为自动时，单次运行使用真实时间，需要反复运行的命令则尽量使用虚拟时钟。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Real time</source>
        <translation>真实时间</translation>
    </message>
    <message>
        <source>Fast-forward</source>
        <translation>快进</translation>
    </message>
    <message>
        <source>The virtual clock works only with private servers, as it cannot set the time of yours.</source>
        <translation>虚拟时钟无法设置你自己的服务器的时间，因此只能用于私有服务器。</translation>
    </message>
    <message>
        <source>%1 Real time is used instead.</source>
        <translation>%1已改用真实时间。</translation>
    </message>
    <message>
        <source>The virtual clock could not be shared with Redis (%1). Set TMPDIR to a folder on a local disk.</source>
        <translation>无法与 Redis 共享虚拟时钟（%1）。请把 TMPDIR 设为本地磁盘上的文件夹。</translation>
    </message>
    <message>
        <source>The private Redis stopped answering. Run again to get a new one; if memory ran out, use fewer keys.</source>
        <translation>私有 Redis 不再响应。重新运行即可启动新的实例；如果是内存耗尽，请减少键的数量。</translation>
    </message>
    <message>
        <source>The virtual clock needs the library %1, which is missing from this installation of CacheStorm.</source>
        <translation>虚拟时钟需要库文件 %1，但当前安装的 CacheStorm 缺少它。</translation>
    </message>
    <message>
        <source>%1 does not follow the virtual clock, as it keeps time in its own way. Redis 7 and 8 do follow it.</source>
        <translation>%1 有自己的计时方式，不跟随虚拟时钟。Redis 7 和 8 可以跟随。</translation>
    </message>
    <message>
        <source>The recording of this run would exceed 2 GB. Shorten the run, or make fewer requests take the lock or query.</source>
        <translation>这次运行的记录将超过 2 GB。请缩短运行时间，或减少加锁和查询的请求。</translation>
    </message>
    <message>
        <source>Print each variant&apos;s logic as Java</source>
        <translation>以 Java 代码输出每个方案的逻辑</translation>
    </message>
    <message>
        <source>An async call can fail with a bare ConnectException.</source>
        <translation>异步调用失败时，可能直接给出未经包装的 ConnectException。</translation>
    </message>
    <message>
        <source>Only this class gives a token to an owner of your choice.</source>
        <translation>只有这个类能在指定持有者的同时返回防护令牌。</translation>
    </message>
    <message>
        <source>Ask the cause: a slow query throws QueryTimeoutException too.</source>
        <translation>要看异常的 cause：慢查询也会抛 QueryTimeoutException。</translation>
    </message>
    <message>
        <source>With submit(), a failure would vanish into an unread Future.</source>
        <translation>如果用 submit()，异常会被没人读的 Future 吞掉。</translation>
    </message>
    <message>
        <source>Throws if this thread does not hold it.</source>
        <translation>当前线程不是持有者时会抛异常。</translation>
    </message>
    <message>
        <source>No TTL would remove a deleted row.</source>
        <translation>没有 TTL，已删除的数据不会自己消失。</translation>
    </message>
    <message>
        <source>A lock that nobody uses leaves the map.</source>
        <translation>没人用的锁会自动从 map 里移除。</translation>
    </message>
    <message>
        <source>✓ found, as expected</source>
        <translation>✓ 已发现，符合预期</translation>
    </message>
    <message>
        <source>✗ found, and must not be</source>
        <translation>✗ 不应出现，却被发现</translation>
    </message>
    <message>
        <source>✓ not found, as expected</source>
        <translation>✓ 未发现，符合预期</translation>
    </message>
    <message>
        <source>✗ not found, and must be</source>
        <translation>✗ 应当出现，却未发现</translation>
    </message>
    <message>
        <source>&quot;over&quot; cannot be negative.</source>
        <translation>“over”不能为负。</translation>
    </message>
    <message>
        <source>%1 has no values in between, so it cannot change &quot;over&quot; a time.</source>
        <translation>%1 没有中间值，不能用“over”逐渐改变。</translation>
    </message>
    <message>
        <source>At the step &quot;committed&quot; this acts on the write, so it takes no &quot;node&quot;.</source>
        <translation>在步骤“committed”，它作用于这次写入，因此不能带“node”。</translation>
    </message>
    <message>
        <source>A writer that dies does not come back, so this takes no &quot;for&quot;.</source>
        <translation>写入方宕机后不会恢复，因此不能带“for”。</translation>
    </message>
    <message>
        <source>Only one reply is lost, so this takes no &quot;for&quot;.</source>
        <translation>只丢失一条回复，因此不能带“for”。</translation>
    </message>
    <message>
        <source>%1 over %2</source>
        <translation>%1，历时 %2</translation>
    </message>
    <message>
        <source>Writer hangs</source>
        <translation>写入方卡住</translation>
    </message>
    <message>
        <source>Writer dies</source>
        <translation>写入方宕机</translation>
    </message>
    <message>
        <source>Lose a reply</source>
        <translation>丢失回复</translation>
    </message>
    <message>
        <source>Lose notifications</source>
        <translation>丢失通知</translation>
    </message>
    <message>
        <source>A live setting takes another value, at once or evenly over a time, and returns to the old one afterwards.</source>
        <translation>运行中可改的设置立即或在一段时间内匀速变为另一个值，结束后恢复原值。</translation>
    </message>
    <message>
        <source>With &quot;reply&quot;, Redis executes a node&apos;s next command and the reply is lost. With &quot;notification&quot;, pub/sub messages are lost, for all nodes or for one.</source>
        <translation>“reply”：Redis 执行节点的下一条命令，但回复丢失。“notification”：发给所有节点或某个节点的发布订阅消息丢失。</translation>
    </message>
    <message>
        <source>A writer is between its commit and what it does to the cache. A crash or a hang here acts on that write alone.</source>
        <translation>写入方已提交，但还没有处理缓存。此处的宕机或卡住只作用于这一次写入。</translation>
    </message>
    <message>
        <source>There is no kind of finding &quot;%1&quot;.</source>
        <translation>没有“%1”这种诊断类型。</translation>
    </message>
    <message>
        <source>The finding &quot;%1&quot; is listed twice in the expectations.</source>
        <translation>诊断类型“%1”在预期中出现了两次。</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>Times that a caller asked again. They are not counted as requests.</source>
        <translation>调用方重新发起请求的次数，不计入请求数。</translation>
    </message>
    <message>
        <source>Local hits</source>
        <translation>本地命中</translation>
    </message>
    <message>
        <source>Cache hits that a node answered from its own copy, without Redis.</source>
        <translation>节点直接用本地副本应答、未访问 Redis 的缓存命中。</translation>
    </message>
    <message>
        <source>What the cache holds at time 0. Filling it beforehand is not counted. Steady is as after a long time of this traffic, with keys of mixed ages and the rare ones missing.</source>
        <translation>时间 0 时缓存里有什么。事先的预热不计入统计。“稳态”相当于这份流量已跑了很久：各键的剩余时间不一，冷门键不在缓存中。</translation>
    </message>
    <message>
        <source>Steady</source>
        <translation>稳态</translation>
    </message>
    <message>
        <source>On a write</source>
        <translation>写入时</translation>
    </message>
    <message>
        <source>What a write does to the cached value: invalidate it after the commit, once or twice, or before; store the new value; or leave it to a reader of the binlog. Under logical expiry, invalidating marks the value expired.</source>
        <translation>写入如何处理缓存值：在提交后使其失效一次或两次、在提交前使其失效、写入新值，或交给 binlog 的消费者。在逻辑过期下，失效是把值标记为已过期。</translation>
    </message>
    <message>
        <source>Delete first</source>
        <translation>先删缓存</translation>
    </message>
    <message>
        <source>Store the new value</source>
        <translation>更新缓存</translation>
    </message>
    <message>
        <source>Delete from the binlog</source>
        <translation>订阅 binlog 删除</translation>
    </message>
    <message>
        <source>Delayed delete after</source>
        <translation>延迟删除的间隔</translation>
    </message>
    <message>
        <source>The time from the commit to the second delete, or to the delete from the binlog.</source>
        <translation>从提交到第二次删除，或到 binlog 触发删除的时间。</translation>
    </message>
    <message>
        <source>Local cache TTL</source>
        <translation>本地缓存 TTL</translation>
    </message>
    <message>
        <source>Above 0, each node keeps what it read for this long, in front of Redis.</source>
        <translation>大于 0 时，每个节点把读到的值在本地保留这么久，先查本地再查 Redis。</translation>
    </message>
    <message>
        <source>Whether an invalidation is published, so that the nodes that hear it drop their copies.</source>
        <translation>是否广播失效消息，让收到消息的节点丢弃本地副本。</translation>
    </message>
    <message>
        <source>Losers unlock too</source>
        <translation>抢锁失败也解锁</translation>
    </message>
    <message>
        <source>When on, tryLock stands inside the try block, so a request that ends also unlocks once for each refusal that it had.</source>
        <translation>开启后，tryLock 写在 try 块里，请求结束时会为每一次抢锁失败各解锁一次。</translation>
    </message>
    <message>
        <source>When on, a background rebuild&apos;s lock has an owner of its own. When off, it belongs to the request&apos;s thread, so the rebuild thread&apos;s unlock is refused and the lock stays.</source>
        <translation>开启时，后台重建的锁有独立的持有者标识。关闭时，锁属于请求线程，重建线程的解锁会被拒绝，锁一直留着。</translation>
    </message>
    <message>
        <source>A grant counts only if a replica confirms it within a second (WAIT). Otherwise it is undone, as a refusal. Redisson waits only while a replica is connected.</source>
        <translation>只有副本在一秒内确认（WAIT），加锁才算成功；否则撤销并视为被拒绝。Redisson 只在有副本连接时才等待。</translation>
    </message>
    <message>
        <source>Caller&apos;s retries</source>
        <translation>调用方重试次数</translation>
    </message>
    <message>
        <source>A caller that is turned away, fails or times out asks again, up to this many times. It is still one request, and its latency spans all tries.</source>
        <translation>调用方被拒绝、失败或超时后重新请求，最多这么多次。它仍算一个请求，延迟包含所有尝试。</translation>
    </message>
    <message>
        <source>Caller&apos;s retry delay</source>
        <translation>调用方重试间隔</translation>
    </message>
    <message>
        <source>How long a caller waits before it asks again.</source>
        <translation>调用方重新请求前等待多久。</translation>
    </message>
    <message>
        <source>Overhead</source>
        <translation>应用自身开销</translation>
    </message>
    <message>
        <source>The application&apos;s own time between a reply from Redis or the database and its next step.</source>
        <translation>应用从收到 Redis 或数据库的回复到执行下一步，自身花费的时间。</translation>
    </message>
    <message>
        <source>How many queries the database can execute at once at full speed. 0 means no limit.</source>
        <translation>数据库能同时全速执行多少个查询。0 表示不限。</translation>
    </message>
    <message>
        <source>Above capacity</source>
        <translation>超出容量时</translation>
    </message>
    <message>
        <source>Whether further queries wait in order, or all n execute at once, each at (capacity / n)² of its speed.</source>
        <translation>多出的查询按顺序排队，还是 n 个查询同时执行、每个的速度降为 (容量 / n)²。</translation>
    </message>
    <message>
        <source>Queries queue</source>
        <translation>查询排队</translation>
    </message>
    <message>
        <source>All slow down</source>
        <translation>全部变慢</translation>
    </message>
    <message>
        <source>Commit time</source>
        <translation>提交耗时</translation>
    </message>
    <message>
        <source>From the start of a write, or of the counter&apos;s write-back, to its commit.</source>
        <translation>从写入（或计数器的写回）开始到提交的时间。</translation>
    </message>
    <message>
        <source>Replica lag</source>
        <translation>从库延迟</translation>
    </message>
    <message>
        <source>Queries see the rows as they were this long ago, as on a replica of the database.</source>
        <translation>查询看到的是这么久以前的数据，如同读数据库的从库。</translation>
    </message>
    <message>
        <source>%1 is found in &quot;%2&quot;</source>
        <translation>在“%2”中发现了 %1</translation>
    </message>
    <message>
        <source>%1 is not found in &quot;%2&quot;</source>
        <translation>在“%2”中没有发现 %1</translation>
    </message>
    <message>
        <source>Missed in %1: %4 was found, and must not be</source>
        <translation>%1 未达到预期：不应出现 %4，却发现了</translation>
    </message>
    <message>
        <source>Missed in %1: %4 was not found, and must be</source>
        <translation>%1 未达到预期：应当出现 %4，却没有发现</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Committed</source>
        <translation>已提交</translation>
    </message>
    <message>
        <source>The caller asks again</source>
        <translation>调用方重试</translation>
    </message>
    <message>
        <source>Read the local copy</source>
        <translation>读本地副本</translation>
    </message>
    <message>
        <source>Write the row and commit</source>
        <translation>写入数据行并提交</translation>
    </message>
    <message>
        <source>Raise the guard&apos;s version</source>
        <translation>提高防护用的版本号</translation>
    </message>
    <message>
        <source>Invalidate the cache</source>
        <translation>使缓存失效</translation>
    </message>
    <message>
        <source>Wait for the binlog&apos;s reader</source>
        <translation>等待 binlog 消费者</translation>
    </message>
    <message>
        <source>Tell the nodes</source>
        <translation>通知各节点</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>%1: a lesson&apos;s scenario can expect only metrics, not findings.</source>
        <translation>%1：课程的场景只能对指标设预期，不能对诊断类型设预期。</translation>
    </message>
    <message>
        <source>One slow second, and the database stays down</source>
        <translation>只慢了一秒，数据库却一直起不来</translation>
    </message>
    <message>
        <source>Large pools, short timeout</source>
        <translation>大连接池，短超时</translation>
    </message>
    <message>
        <source>Pools sized to the database</source>
        <translation>连接池按数据库容量设置</translation>
    </message>
    <message>
        <source>Finding %1</source>
        <translation>诊断 %1</translation>
    </message>
    <message>
        <source>With these settings no node listens for pub/sub messages.</source>
        <translation>在这些设置下，没有节点订阅消息。</translation>
    </message>
    <message>
        <source>Penetration: ids with no row reached the database</source>
        <translation>缓存穿透：不存在的 id 打到了数据库</translation>
    </message>
    <message>
        <source>A lease must outlast the work: renew it, or make it longer.</source>
        <translation>锁的过期时间必须长于业务耗时：要么续期，要么设得更长。</translation>
    </message>
    <message>
        <source>The lease runs while a rebuild waits in the queue, so shorten the queue or renew the lease.</source>
        <translation>重建任务排队时，锁的过期时间也在流逝，所以要缩短排队，或者给锁续期。</translation>
    </message>
    <message>
        <source>No lease is safe against a long enough stop. Only the store can refuse the late holder, by a fencing token or a row version.</source>
        <translation>只要停顿够久，多长的过期时间都不保险。只有存储端能凭防护令牌或行版本号拒绝迟到的持有者。</translation>
    </message>
    <message>
        <source>A lease must outlast the longest outage of Redis that a holder should survive.</source>
        <translation>锁的过期时间必须长于持有者需要挺过的最长一次 Redis 故障。</translation>
    </message>
    <message>
        <source>A third of the lease must be far longer than a round trip to Redis.</source>
        <translation>锁的过期时间的三分之一必须远长于访问 Redis 的一次往返。</translation>
    </message>
    <message>
        <source>Check the owner and delete in one step.</source>
        <translation>把校验持有者和删除合成一步。</translation>
    </message>
    <message>
        <source>Keep locks on a Redis with maxmemory-policy noeviction, where nothing else deletes them, and let the store check a version.</source>
        <translation>把锁放在 maxmemory-policy 为 noeviction、也没有别人会删锁的 Redis 上，并让存储端校验版本号。</translation>
    </message>
    <message>
        <source>A lock dies with its servers. For a cache that costs one more load; where a second holder does harm, let the database check a version.</source>
        <translation>服务器宕机，锁也就没了。对缓存来说只是多加载一次；如果两个持有者会造成损害，就让数据库校验版本号。</translation>
    </message>
    <message>
        <source>Replication is asynchronous, so a grant should count only once a replica has it. No lock is then granted while the replicas are cut off.</source>
        <translation>主从复制是异步的，所以要等从节点也有了这把锁才算加锁成功。代价是从节点失联期间谁也拿不到锁。</translation>
    </message>
    <message>
        <source>Take the lock and set its TTL in one command: SET with NX and PX.</source>
        <translation>用一条命令同时加锁并设置 TTL：带 NX 和 PX 的 SET。</translation>
    </message>
    <message>
        <source>Use a re-entrant lock, or do not lock a second time.</source>
        <translation>改用可重入锁，或者不要重复加锁。</translation>
    </message>
    <message>
        <source>Unlock in a finally block.</source>
        <translation>在 finally 块里解锁。</translation>
    </message>
    <message>
        <source>The rebuild thread must unlock with the id under which the lock was taken.</source>
        <translation>重建线程必须用加锁时的那个 id 来解锁。</translation>
    </message>
    <message>
        <source>Put a timeout on the work, or give the lock a lease that nothing renews.</source>
        <translation>给业务加上超时，或者给锁一个不续期的过期时间。</translation>
    </message>
    <message>
        <source>Count and set the TTL in one step.</source>
        <translation>把计数和设置 TTL 合成一步。</translation>
    </message>
    <message>
        <source>Only the end of the lease frees such a lock, so the lease should be shorter than the others will wait. A short lease is lost sooner in a pause.</source>
        <translation>这样的锁只能等它过期，所以锁的过期时间应短于其他请求愿意等待的时间。不过过期时间越短，停顿时越容易丢锁。</translation>
    </message>
    <message>
        <source>Waiters must wait for as long as the holder works, or be given the old value.</source>
        <translation>等待者要么等到持有者做完，要么先拿旧值。</translation>
    </message>
    <message>
        <source>A lock serves one request at a time. Shorten the work under it, or do without it, as an atomic UPDATE does.</source>
        <translation>一把锁一次只服务一个请求。请缩短持锁期间的工作，或者像原子 UPDATE 那样不用锁。</translation>
    </message>
    <message>
        <source>Give each key its own lock.</source>
        <translation>给每个键各用一把锁。</translation>
    </message>
    <message>
        <source>A row that changes faster than it loads cannot be cached fresh. Accept old values, make the load faster, or read it without the cache.</source>
        <translation>变得比加载还快的行，缓存里不可能总是新值。要么接受旧值，要么加快加载，要么读它时不走缓存。</translation>
    </message>
    <message>
        <source>This is the price of a lock that survives a failover. Restore the replicas, or accept a second holder after a failover.</source>
        <translation>这是让锁挺过主从切换的代价。请恢复从节点，或者接受切换后可能出现第二个持有者。</translation>
    </message>
    <message>
        <source>Redlock needs three servers. A cache can load without the lock; other work must wait until they are back.</source>
        <translation>Redlock 至少需要三台服务器。缓存可以不加锁直接加载，其他业务只能等它们恢复。</translation>
    </message>
    <message>
        <source>The nodes must share one lock.</source>
        <translation>各节点必须共用同一把锁。</translation>
    </message>
    <message>
        <source>Read the cache again once the lock is granted.</source>
        <translation>拿到锁之后再读一次缓存。</translation>
    </message>
    <message>
        <source>Store first, then unlock: the lock must go outside @Cacheable or @Transactional.</source>
        <translation>先写入，再解锁：锁必须加在 @Cacheable 或 @Transactional 的外面。</translation>
    </message>
    <message>
        <source>A lock protects only against those who take it. Let every writer take it, or let the database check a version.</source>
        <translation>锁只能防住同样加锁的人。让每个写入方都加锁，或者让数据库校验版本号。</translation>
    </message>
    <message>
        <source>Let one request load, while the others wait or get the old value.</source>
        <translation>只让一个请求去加载，其余的等待或先拿旧值。</translation>
    </message>
    <message>
        <source>Remember for a short time that there is no row.</source>
        <translation>把“没有这一行”也短暂地缓存起来。</translation>
    </message>
    <message>
        <source>Turn such ids away before the cache, by checking their form or with a Bloom filter.</source>
        <translation>在查缓存之前，用格式校验或布隆过滤器拦下这类 id。</translation>
    </message>
    <message>
        <source>A lock for each key cannot help here. Serve the old values while they are rebuilt, or expire the keys in batches.</source>
        <translation>按键加锁在这里没有用。请在重建期间返回旧值，或者让键分批过期。</translation>
    </message>
    <message>
        <source>Add a random time to each TTL, long enough to spread the reloads.</source>
        <translation>给每个 TTL 加一段随机时间，长到足以把重新加载错开。</translation>
    </message>
    <message>
        <source>Keep the data on a replica or on disk, or warm the cache before it takes traffic.</source>
        <translation>用从节点或持久化保住数据，或者先预热缓存再接流量。</translation>
    </message>
    <message>
        <source>Without Redis a request can only query or fail. A replica shortens the outage, and a limiter in each node protects the database by turning the rest away.</source>
        <translation>没有 Redis，请求只能查库或失败。从节点能缩短故障时间；节点内的限流器能拒绝多余的请求，保住数据库。</translation>
    </message>
    <message>
        <source>The timeout for Redis must be well above its slowest round trip, and well below the caller&apos;s.</source>
        <translation>Redis 的超时必须明显长于最慢的一次往返，又明显短于调用方的超时。</translation>
    </message>
    <message>
        <source>Shorten the pauses, or let the load balancer pass over a node that does not answer.</source>
        <translation>缩短停顿，或者让负载均衡器绕开没有响应的节点。</translation>
    </message>
    <message>
        <source>Requests die with their node, unless the caller tries again on another.</source>
        <translation>节点宕机，上面的请求就会失败，除非调用方换个节点重试。</translation>
    </message>
    <message>
        <source>Run more nodes than can fail at once.</source>
        <translation>节点数要多于可能同时宕机的数量。</translation>
    </message>
    <message>
        <source>Put a timeout on every call that can block.</source>
        <translation>给每个可能阻塞的调用都加上超时。</translation>
    </message>
    <message>
        <source>While loads fail, only an old value can answer. A circuit breaker or an error marker spares the database, but answers nobody.</source>
        <translation>加载一直失败时，只有旧值能用来应答。熔断器和错误标记能保护数据库，却给不出答案。</translation>
    </message>
    <message>
        <source>This spares a database that is failing. Until it recovers, only an old value can answer.</source>
        <translation>这是在保护出故障的数据库。在它恢复之前，只有旧值能用来应答。</translation>
    </message>
    <message>
        <source>The timeout must be above the time of a slow query, and the database must get no more at once than it can run.</source>
        <translation>超时必须长于慢查询的耗时，同时发给数据库的查询也不能超过它的处理能力。</translation>
    </message>
    <message>
        <source>Make the query faster, or keep it out of the request by serving the old value.</source>
        <translation>加快查询，或者先返回旧值，不让请求等查询。</translation>
    </message>
    <message>
        <source>Send fewer loads. More connections help only if the database has room for them.</source>
        <translation>减少加载次数。只有数据库还有余力时，增加连接才有用。</translation>
    </message>
    <message>
        <source>Raise the limit only if the database can take more. Otherwise need fewer loads, with longer TTLs or old values.</source>
        <translation>只有数据库扛得住时才提高限额，否则就用更长的 TTL 或旧值来减少加载。</translation>
    </message>
    <message>
        <source>Warm the cache first, or load a missing key while the request waits.</source>
        <translation>先预热缓存，或者在键不存在时让请求等着加载。</translation>
    </message>
    <message>
        <source>A waiter keeps its thread. Serve the old value so that nobody waits, or have threads for all who arrive during a load.</source>
        <translation>等待者会一直占着线程。请返回旧值，让谁都不用等；或者备足线程，容纳加载期间到来的所有请求。</translation>
    </message>
    <message>
        <source>A load keeps its thread. Let fewer requests load, or have threads for all who arrive during a load.</source>
        <translation>加载会一直占着线程。请减少去加载的请求；或者备足线程，容纳加载期间到来的所有请求。</translation>
    </message>
    <message>
        <source>Add threads or nodes, or shorten the timeout for Redis if threads are stuck on it.</source>
        <translation>增加线程或节点；如果线程卡在 Redis 上，就缩短 Redis 的超时。</translation>
    </message>
    <message>
        <source>Delete the cached value after each commit. Otherwise only its TTL ends an old value.</source>
        <translation>每次提交后都删除缓存，否则旧值只能等 TTL 到期。</translation>
    </message>
    <message>
        <source>The cache must refuse a version older than the last write. That starves readers if the row changes faster than it loads; such a row needs a short TTL or no cache.</source>
        <translation>缓存必须拒绝比最近一次写入更旧的版本。如果这一行变得比加载还快，这样做会让读请求一直拿不到值；这种行只能用很短的 TTL，或者不缓存。</translation>
    </message>
    <message>
        <source>This is the price of never waiting. Where an old answer is worse than a late one, readers must wait for the load.</source>
        <translation>这是从不等待的代价。如果宁可慢也不能旧，读请求就必须等加载完成。</translation>
    </message>
    <message>
        <source>Invalidate at once, and share no load that began before the write. A shorter TTL bounds how long a missed invalidation lasts.</source>
        <translation>写入后立即让缓存失效，也不要共用写入之前就开始的加载。更短的 TTL 能限制漏掉一次失效的影响时长。</translation>
    </message>
    <message>
        <source>Close other programs, or send fewer requests a second, and run it again.</source>
        <translation>请关闭其他程序，或者降低每秒请求数，再运行一次。</translation>
    </message>
    <message>
        <source>A run of a scenario by this version records the reason; a program&apos;s own log has it otherwise.</source>
        <translation>用当前版本重新运行场景就会记下原因；外部程序的原因请查它自己的日志。</translation>
    </message>
    <message>
        <source>While a holder is stopped, the others need the old value, or a lease that ends before their wait does.</source>
        <translation>持有者停住时，其他请求要么能拿到旧值，要么锁得在它们放弃等待之前过期。</translation>
    </message>
    <message>
        <source>Nobody may write without the lock, even if that turns requests away. An atomic UPDATE needs no lock.</source>
        <translation>没有锁就不能写，哪怕因此拒绝请求。原子 UPDATE 则不需要锁。</translation>
    </message>
    <message>
        <source>Set %1.</source>
        <translation>请设置 %1。</translation>
    </message>
    <message>
        <source>In Java: `%1`.</source>
        <translation>对应的 Java：`%1`。</translation>
    </message>
    <message>
        <source>Or set %1.</source>
        <translation>也可以设置 %1。</translation>
    </message>
    <message>
        <source>An avalanche: many keys missed together</source>
        <translation>缓存雪崩：大量的键同时未命中</translation>
    </message>
    <message>
        <source>Every key expired at %1.</source>
        <translation>所有的键都在 %1 过期。</translation>
    </message>
    <message>
        <source>Keys that were filled together, with nearly the same TTL, expired together at %1.</source>
        <translation>同时回填、TTL 又几乎相同的键，在 %1 一起过期。</translation>
    </message>
    <message>
        <source>Redis came back empty at %1.</source>
        <translation>Redis 在 %1 恢复，但数据已经空了。</translation>
    </message>
    <message>
        <source>Within %1, %2 different keys missed, and by %3 the database had got %4 queries.</source>
        <translation>%1 之内有 %2 个不同的键未命中，到 %3 为止数据库收到了 %4 次查询。</translation>
    </message>
    <message>
        <source>From then until %2, %1 reads of many keys went straight to the database.</source>
        <translation>从那时到 %2，对大量键的 %1 次读取直接打到了数据库。</translation>
    </message>
    <message>
        <source>A lock inside the process lets one request through on every node.</source>
        <translation>进程内的锁在每个节点上都会放行一个请求。</translation>
    </message>
    <message>
        <source>Holders unlocked before their write was committed, so the next holder read the old row.</source>
        <translation>持有者在写入提交之前就解了锁，下一个持有者于是读到了旧数据。</translation>
    </message>
    <message>
        <source>Waiters gave up on the lock and wrote without it.</source>
        <translation>等待者放弃了等锁，没有加锁就写入。</translation>
    </message>
    <message>
        <source>Requests that could not use Redis wrote without the lock.</source>
        <translation>用不了 Redis 的请求没有加锁就写入。</translation>
    </message>
    <message>
        <source>A writer that takes no lock changed the row.</source>
        <translation>一个不加锁的写入方改了这一行。</translation>
    </message>
    <message>
        <source>Requests that missed did not wait for the load under way, and as the loads failed, nothing was cached to end it.</source>
        <translation>未命中的请求没有等待正在进行的加载；加载又都失败了，缓存一直填不上。</translation>
    </message>
    <message>
        <source>Misses are merged only within a node, so every node loaded for itself.</source>
        <translation>未命中只在节点内部合并，所以每个节点都各自加载了一次。</translation>
    </message>
    <message>
        <source>Requests that missed did not wait for the load under way.</source>
        <translation>未命中的请求没有等待正在进行的加载。</translation>
    </message>
    <message>
        <source>Requests that could not use Redis went straight to the database.</source>
        <translation>用不了 Redis 的请求直接去查了数据库。</translation>
    </message>
    <message>
        <source>Waiters gave up on the lock and queried without it.</source>
        <translation>等待者放弃了等锁，没有加锁就去查库。</translation>
    </message>
    <message>
        <source>The lock ended while its holder was loading, so the next holder loaded too.</source>
        <translation>持有者还在加载，锁就没了，下一个持有者于是又加载了一次。</translation>
    </message>
    <message>
        <source>Waiters took the lock in turn and queried without looking at the cache again.</source>
        <translation>等待者依次拿到锁，没有再看一眼缓存就去查库。</translation>
    </message>
    <message>
        <source>The holder unlocked before it filled the cache, so the next holder missed too.</source>
        <translation>持有者在回填之前就解了锁，下一个持有者于是也没有命中。</translation>
    </message>
    <message>
        <source>Id %2 has no row, so there was nothing to cache and it was queried %1 times. Such ids took %3 queries in all.</source>
        <translation>id %2 没有对应的行，没有东西可缓存，于是被查询了 %1 次。这类 id 一共造成了 %3 次查询。</translation>
    </message>
    <message>
        <source>Key %2 took %1 queries where one would do, and all %4 such reloads took %3.</source>
        <translation>键 %2 本来查一次就够，却查了 %1 次；这样的重新加载有 %4 回，共查询 %3 次。</translation>
    </message>
    <message>
        <source>Key %2 took %1 queries where one would do.</source>
        <translation>键 %2 本来查一次就够，却查了 %1 次。</translation>
    </message>
    <message>
        <source>The rebuild of request %1 waited %8 for a rebuild thread on node %2, and its %3 lease ran out at %4.</source>
        <translation>请求 %1 的重建任务在节点 %2 上等重建线程等了 %8，它那把 %3 的锁在 %4 过期。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 hung %7, and its %3 lease ran out at %4 while it still believed in it.</source>
        <translation>节点 %2 上的请求 %1 卡住了（%7），它那把 %3 的锁在 %4 过期，而它还以为自己持有锁。</translation>
    </message>
    <message>
        <source>Node %2 was paused %7, so nothing renewed the %3 lease of request %1, and it ran out at %4.</source>
        <translation>节点 %2 发生停顿（%7），没有人给请求 %1 那把 %3 的锁续期，锁在 %4 过期。</translation>
    </message>
    <message>
        <source>Node %2 was cut off from Redis %7, so nothing renewed the %3 lease of request %1, and it ran out at %4.</source>
        <translation>节点 %2 与 Redis 断开（%7），没有人给请求 %1 那把 %3 的锁续期，锁在 %4 过期。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 was granted the lock too, and for %3 both believed that they held it.</source>
        <translation>节点 %2 上的请求 %1 也拿到了锁，有 %3 双方都以为自己持有锁。</translation>
    </message>
    <message>
        <source>Node %2 crashed at %3 while request %1 held the lock, and the lease had %5 left.</source>
        <translation>节点 %2 在 %3 宕机，当时请求 %1 正持有锁，锁还有 %5 才过期。</translation>
    </message>
    <message>
        <source>The holder of the lock, request %1 on node %2, was paused at %3 %4.</source>
        <translation>锁的持有者（节点 %2 上的请求 %1）在 %3 发生停顿，%4。</translation>
    </message>
    <message>
        <source>The holder of the lock, request %1 on node %2, was cut off from Redis at %3 %4.</source>
        <translation>锁的持有者（节点 %2 上的请求 %1）在 %3 与 Redis 断开，%4。</translation>
    </message>
    <message>
        <source>The holder of the lock, request %1 on node %2, hung at %3 %4.</source>
        <translation>锁的持有者（节点 %2 上的请求 %1）在 %3 卡住，%4。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 failed at %3 and did not unlock.</source>
        <translation>节点 %2 上的请求 %1 在 %3 失败，没有解锁。</translation>
    </message>
    <message>
        <source>Request %1 took the lock, but at %3 the rebuild thread unlocked under its own id and was refused.</source>
        <translation>请求 %1 加了锁，但重建线程在 %3 用自己的 id 解锁，被拒绝了。</translation>
    </message>
    <message>
        <source>A lock command of request %1 on node %2 got no reply in time. From %3 Redis kept a lock that nobody held, with %5 of its lease left.</source>
        <translation>节点 %2 上的请求 %1 有一条锁命令没有及时收到回复。从 %3 起 Redis 里留着一把无人持有的锁，还有 %5 才过期。</translation>
    </message>
    <message>
        <source>Request %1 stopped at %3, between INCR and EXPIRE, so the limiter&apos;s count has no TTL.</source>
        <translation>请求 %1 在 %3 停在了 INCR 和 EXPIRE 之间，限流器的计数因此没有 TTL。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 took the lock at %3, and its work took longer than the others would wait.</source>
        <translation>节点 %2 上的请求 %1 在 %3 拿到锁，它的耗时超过了其他请求愿意等待的时间。</translation>
    </message>
    <message>
        <source>The lock of key %6 passed from holder to holder, and more wanted it than could have their turn in time.</source>
        <translation>键 %6 的锁不断易手，想要锁的请求太多，来不及都轮到。</translation>
    </message>
    <message>
        <source>One lock guards every key, so requests for key %6 waited for the loads of other keys.</source>
        <translation>所有的键共用一把锁，所以键 %6 的请求在等别的键加载。</translation>
    </message>
    <message>
        <source>Row %6 changed while it was being loaded, so the guard refused the fill and the next holder had to load it again.</source>
        <translation>第 %6 行在加载期间被修改，回填被防护拒绝，下一个持有者只好重新加载。</translation>
    </message>
    <message>
        <source>Each holder loaded key %6 again although it was cached, so the queue for the lock moved slowly.</source>
        <translation>键 %6 已经在缓存里，每个持有者却都再加载一遍，等锁的队伍因此走得很慢。</translation>
    </message>
    <message>
        <source>Id %6 has no row and nothing was cached for it, so its requests took the lock and queried one by one.</source>
        <translation>id %6 没有对应的行，也没有缓存任何东西，它的请求只能逐个加锁、逐个查库。</translation>
    </message>
    <message>
        <source>From %3 no replica confirmed the lock, so each grant was given back.</source>
        <translation>从 %3 起没有从节点确认这把锁，每次加锁都被撤销了。</translation>
    </message>
    <message>
        <source>Lock servers died at %3, and nobody could get three of Redlock&apos;s five.</source>
        <translation>锁服务器在 %3 宕机，谁也凑不齐 Redlock 五台中的三台。</translation>
    </message>
    <message>
        <source>Redis went away at %3.</source>
        <translation>Redis 从 %3 起不可用。</translation>
    </message>
    <message>
        <source>Node %2 was cut off from Redis at %3 %4.</source>
        <translation>节点 %2 在 %3 与 Redis 断开，%4。</translation>
    </message>
    <message>
        <source>From %3 on, commands to Redis failed or were not answered in time.</source>
        <translation>从 %3 起，发给 Redis 的命令失败或没有及时得到回复。</translation>
    </message>
    <message>
        <source>Node %2 was paused at %3 %4.</source>
        <translation>节点 %2 在 %3 发生停顿，%4。</translation>
    </message>
    <message>
        <source>Node %2 crashed at %3, with requests under way.</source>
        <translation>节点 %2 在 %3 宕机，当时上面还有请求在处理。</translation>
    </message>
    <message>
        <source>From %3 on no node was running.</source>
        <translation>从 %3 起没有任何节点在运行。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 hung at %3 %4.</source>
        <translation>节点 %2 上的请求 %1 在 %3 卡住，%4。</translation>
    </message>
    <message>
        <source>Loads of key %6 failed, so there was nothing to cache.</source>
        <translation>键 %6 的加载失败了，没有东西可缓存。</translation>
    </message>
    <message>
        <source>The database did not answer before the query timeout, so there was nothing to cache.</source>
        <translation>数据库没有在查询超时之前应答，没有东西可缓存。</translation>
    </message>
    <message>
        <source>The load took longer than the callers would wait.</source>
        <translation>加载的耗时超过了调用方愿意等待的时间。</translation>
    </message>
    <message>
        <source>Every database connection of node %2 was in use, so loads queued for one.</source>
        <translation>节点 %2 的数据库连接全被占用，加载只能排队等连接。</translation>
    </message>
    <message>
        <source>The limiter did its job: more loads were wanted than it admits in a second.</source>
        <translation>限流器起了作用：需要的加载次数超过了它每秒放行的数量。</translation>
    </message>
    <message>
        <source>Queries had failed, so the circuit breaker of node %2 opened and kept loads from the database.</source>
        <translation>此前有查询失败，节点 %2 的熔断器因此打开，不再让加载访问数据库。</translation>
    </message>
    <message>
        <source>A load of key %6 had failed, and its error marker kept the next ones from the database.</source>
        <translation>键 %6 有一次加载失败，它的错误标记拦下了后续的加载。</translation>
    </message>
    <message>
        <source>Key %6 had no old value to serve, and logical expiry only started a rebuild.</source>
        <translation>键 %6 没有旧值可返回，逻辑过期只是发起了重建。</translation>
    </message>
    <message>
        <source>Node %2 had no free thread, as most were waiting for a lock or for another request&apos;s load.</source>
        <translation>节点 %2 没有空闲线程，大多数线程都在等锁，或等别的请求加载。</translation>
    </message>
    <message>
        <source>Node %2 had no free thread, as most were waiting for the database.</source>
        <translation>节点 %2 没有空闲线程，大多数线程都在等数据库。</translation>
    </message>
    <message>
        <source>Node %2 had no free thread.</source>
        <translation>节点 %2 没有空闲线程。</translation>
    </message>
    <message>
        <source>This recording does not say why.</source>
        <translation>这份运行记录没有记下原因。</translation>
    </message>
    <message>
        <source>for good</source>
        <translation>一直没有恢复</translation>
    </message>
    <message>
        <source>for %1</source>
        <translation>持续 %1</translation>
    </message>
    <message>
        <source>Requests were turned away or failed</source>
        <translation>有请求被拒绝或失败</translation>
    </message>
    <message>
        <source>Between %3 and %4, requests turned away: %1, and failed: %2.</source>
        <translation>从 %3 到 %4，有 %1 个请求被拒绝，%2 个失败。</translation>
    </message>
    <message>
        <source>Requests were turned away</source>
        <translation>有请求被拒绝</translation>
    </message>
    <message>
        <source>Between %3 and %4, requests turned away: %1 of the run&apos;s %5.</source>
        <translation>从 %3 到 %4，全部 %5 个请求中有 %1 个被拒绝。</translation>
    </message>
    <message>
        <source>Requests failed</source>
        <translation>有请求失败</translation>
    </message>
    <message>
        <source>Between %3 and %4, requests that failed: %2 of the run&apos;s %5.</source>
        <translation>从 %3 到 %4，全部 %5 个请求中有 %2 个失败。</translation>
    </message>
    <message>
        <source>At %3, requests turned away: %1 of the run&apos;s %5.</source>
        <translation>在 %3，全部 %5 个请求中有 %1 个被拒绝。</translation>
    </message>
    <message>
        <source>At %3, requests that failed: %2 of the run&apos;s %5.</source>
        <translation>在 %3，全部 %5 个请求中有 %2 个失败。</translation>
    </message>
    <message>
        <source>%1 %2</source>
        <translation>%1%2</translation>
    </message>
    <message>
        <source>%1 › %2: %3 (%4)</source>
        <translation>“%1 › %2”为 %3（%4）</translation>
    </message>
    <message>
        <source>%1, with %2</source>
        <translation>%1，同时 %2</translation>
    </message>
    <message>
        <source>Call tryLock before the try block, so that only the holder reaches finally.</source>
        <translation>把 tryLock 放在 try 块之前，只让持有者走到 finally。</translation>
    </message>
    <message>
        <source>A lock that outlives its request needs an owner of its own, not the id of a pooled thread.</source>
        <translation>比请求活得更久的锁需要独立的持有者标识，不能用线程池里线程的 id。</translation>
    </message>
    <message>
        <source>Pub/sub does not resend. A waiter that misses the message sleeps until the lease that it saw has run out, so that should be shorter than its wait.</source>
        <translation>发布订阅不会重发。错过消息的等待者会一直睡到它看到的锁过期时间，所以锁的过期时间应短于等待时间。</translation>
    </message>
    <message>
        <source>A command that timed out may have been executed. Keep the timeout for Redis short, and give every lock a lease.</source>
        <translation>超时的命令可能已经执行。把 Redis 超时设短，并给每把锁设置过期时间。</translation>
    </message>
    <message>
        <source>Let no more queries in than the database can run. A query that timed out still runs, so timeouts and retries add load that the pools do not see.</source>
        <translation>放进去的查询不要超过数据库的承受能力。超时的查询仍在执行，所以超时和重试会带来连接池看不见的负载。</translation>
    </message>
    <message>
        <source>Commit first, and delete afterwards.</source>
        <translation>先提交，再删缓存。</translation>
    </message>
    <message>
        <source>A commit and a delete are two steps. Let a reader of the binlog delete, which bounds the window by its delay; otherwise only the TTL does.</source>
        <translation>提交和删缓存是两步。交给 binlog 消费者来删，旧值窗口就不会超过它的延迟；否则只能靠 TTL 兜底。</translation>
    </message>
    <message>
        <source>This is the price of an invalidation that survives its writer. Keep the reader&apos;s delay short, or let the writer delete as well.</source>
        <translation>要让写入方宕机后缓存仍能失效，这就是代价。尽量缩短消费延迟，或者让写入方也删一次。</translation>
    </message>
    <message>
        <source>Load from the primary. A second delete, later than the replica&apos;s lag, only shortens the window.</source>
        <translation>从主库加载。在从库延迟过后再删一次，只能缩短窗口。</translation>
    </message>
    <message>
        <source>Delete the value instead of storing it, or let the cache refuse an older version.</source>
        <translation>删除缓存而不是更新它，或者让缓存拒绝较旧的版本。</translation>
    </message>
    <message>
        <source>Publish each invalidation to the nodes, and keep the local TTL short.</source>
        <translation>把每次失效广播给各节点，并把本地 TTL 设短。</translation>
    </message>
    <message>
        <source>A broadcast can be lost or overtaken, so only the local TTL bounds how old a copy gets. Keep no copies of rows that must be fresh.</source>
        <translation>广播可能丢失，也可能早于旧值到达，所以只有本地 TTL 能限定副本有多旧。必须最新的数据不要放本地缓存。</translation>
    </message>
    <message>
        <source>The writer invalidated row %1 before its commit at %2. A reader in between cached version %3 again, and it was served until %4 after the commit.</source>
        <translation>写入方先让第 %1 行的缓存失效，到 %2 才提交。其间有读请求把版本 %3 又写回了缓存，提交后 %4 内返回的都是它。</translation>
    </message>
    <message>
        <source>The writer committed row %1 at %2 and died before it told the cache, so version %3 was served for another %4.</source>
        <translation>写入方在 %2 提交了第 %1 行，还没通知缓存就宕机了，于是版本 %3 又被返回了 %4。</translation>
    </message>
    <message>
        <source>The writer committed row %1 at %2 and hung before it told the cache, so version %3 was served for another %4.</source>
        <translation>写入方在 %2 提交了第 %1 行，还没通知缓存就卡住了，于是版本 %3 又被返回了 %4。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2, and the invalidation was left to the binlog&apos;s reader, so version %3 was served for another %4.</source>
        <translation>第 %1 行在 %2 更新，缓存失效交给了 binlog 消费者，于是版本 %3 又被返回了 %4。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2, but a query after that still read version %3 from a lagging replica, and it was served until %4 after the write.</source>
        <translation>第 %1 行在 %2 更新，但之后的查询仍从有延迟的从库读到版本 %3，直到写入后 %4 还在返回它。</translation>
    </message>
    <message>
        <source>A slow writer stored version %3 of row %1 after the next write had committed at %2, and it was served until %4 after that write.</source>
        <translation>下一次写入已在 %2 提交，较慢的写入方才把第 %1 行的版本 %3 存入缓存，直到那次写入后 %4 还在返回它。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2. Redis was told but the nodes were not, so node %6 served its local copy of version %3 for another %4.</source>
        <translation>第 %1 行在 %2 更新。Redis 得到了通知，各节点却没有，于是节点 %6 上版本 %3 的本地副本又被返回了 %4。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2, but node %6 did not hear the broadcast, and served its local copy of version %3 for another %4.</source>
        <translation>第 %1 行在 %2 更新，但节点 %6 没有收到广播，版本 %3 的本地副本又被返回了 %4。</translation>
    </message>
    <message>
        <source>Row %1 changed at %2. Node %6 heard the broadcast, but then got version %3 once more and kept a copy, which it served until %4 after the write.</source>
        <translation>第 %1 行在 %2 更新。节点 %6 收到了广播，但随后又拿到版本 %3 并存为本地副本，直到写入后 %4 还在返回它。</translation>
    </message>
    <message>
        <source>Two writers of row %4 reached the cache in the wrong order, and at %5 version %3 was stored over version %6.</source>
        <translation>第 %4 行的两次写入到达缓存的顺序颠倒了，版本 %3 在 %5 覆盖了版本 %6。</translation>
    </message>
    <message>
        <source>The row was read from a lagging replica, which no lock can make up for.</source>
        <translation>数据行读自有延迟的从库，这是任何锁都弥补不了的。</translation>
    </message>
    <message>
        <source>The lock belongs to the thread that took it. That thread went on to serve other requests, which entered the lock again and loaded too.</source>
        <translation>锁属于加锁的那个线程。该线程接着处理别的请求，这些请求重入了锁，也去加载。</translation>
    </message>
    <message>
        <source>Request %5 had been refused the lock but unlocked all the same, and at %4 that deleted the lock of request %1 on node %2.</source>
        <translation>请求 %5 抢锁失败却照样解锁，在 %4 删掉了节点 %2 上请求 %1 的锁。</translation>
    </message>
    <message>
        <source>The lock of request %1 belongs to its thread on node %2, which took another request while the rebuild went on.</source>
        <translation>请求 %1 的锁属于它在节点 %2 上的线程；重建还没结束，该线程就接了下一个请求。</translation>
    </message>
    <message>
        <source>Request %1 on node %2 had been refused the lock, but its finally block unlocked all the same, and at %3 that DEL removed the holder&apos;s lock.</source>
        <translation>节点 %2 上的请求 %1 抢锁失败，但它的 finally 块照样解锁，这条 DEL 在 %3 删掉了持有者的锁。</translation>
    </message>
    <message>
        <source>The lock came free at %3, but the message to node %2 was lost, so its waiters slept on.</source>
        <translation>锁在 %3 已释放，但发给节点 %2 的消息丢了，它的等待者仍在休眠。</translation>
    </message>
    <message>
        <source>Redis executed a command that node %2 sent at %3, but the reply was lost.</source>
        <translation>Redis 执行了节点 %2 在 %3 发出的命令，但回复丢了。</translation>
    </message>
    <message>
        <source>The database had far more queries than it can run at once, so all of them slowed down and still more piled up.</source>
        <translation>数据库里的查询远多于它能同时执行的数量，于是全部变慢，查询越积越多。</translation>
    </message>
    <message>
        <source>Callers&apos; retries in that time, each of them more load: %1.</source>
        <translation>这段时间里调用方重试了 %1 次，每一次都加重了负载。</translation>
    </message>
    <message>
        <source>A binlog reader such as Canal calls this, and again if it throws.</source>
        <translation>由 Canal 等 binlog 订阅程序调用，抛异常就重试。</translation>
    </message>
    <message>
        <source>A node that misses the message keeps its copy until the TTL.</source>
        <translation>没收到消息的节点会一直用旧副本，直到它过期。</translation>
    </message>
    <message>
        <source>Not @Transactional: save() must commit before the next line.</source>
        <translation>不要加 @Transactional：save() 必须先提交，再执行下一行。</translation>
    </message>
    <message>
        <source>A request that was refused unlocks too.</source>
        <translation>没抢到锁的请求也会去解锁。</translation>
    </message>
    <message>
        <source>findById reads a replica, which gets this %1 later.</source>
        <translation>findById 读的是从库，要 %1 后才能读到这次写入。</translation>
    </message>
    <message>
        <source>In the caller. Each try is one more request.</source>
        <translation>这段在调用方。每重试一次，就多一个请求。</translation>
    </message>
    <message>
        <source>The stamp owns the lock, so any thread can unlock.</source>
        <translation>锁属于这个 stamp，所以任何线程都能解锁。</translation>
    </message>
    <message>
        <source>The pattern &quot;%1&quot; may have only one {id} or *, as in product:{id}.</source>
        <translation>模式“%1”中只能有一个 {id} 或 *，例如 product:{id}。</translation>
    </message>
    <message>
        <source>%1 has no commands. Keep redis-cli MONITOR running while the program is at work.</source>
        <translation>%1 中没有命令。请在程序工作期间保持 redis-cli MONITOR 运行。</translation>
    </message>
    <message>
        <source>A log shows no requests, latency or stale answers. All clients on one host count as one node.</source>
        <translation>从日志中看不到请求、延迟和旧数据。同一主机上的所有客户端算作一个节点。</translation>
    </message>
    <message>
        <source>Lines that are not MONITOR&apos;s, and were skipped: %1</source>
        <translation>不是 MONITOR 输出、已跳过的行：%1 行</translation>
    </message>
    <message>
        <source>The last line is cut short, and was skipped.</source>
        <translation>最后一行不完整，已跳过。</translation>
    </message>
    <message>
        <source>Only the first %1 of the log were read, since a recording holds no more. Split the log to see the rest.</source>
        <translation>运行记录容纳不下更多内容，因此只读取了日志的前 %1。要查看其余部分，请拆分日志。</translation>
    </message>
    <message>
        <source>%1 is not a MONITOR log. Record one with: redis-cli MONITOR &gt; monitor.log</source>
        <translation>%1 不是 MONITOR 日志。可以这样录制：redis-cli MONITOR &gt; monitor.log</translation>
    </message>
    <message>
        <source>The log %1 cannot be read. Check that the file exists.</source>
        <translation>无法读取日志 %1。请检查文件是否存在。</translation>
    </message>
    <message>
        <source>No key was read and then written, so no cache was recognised.</source>
        <translation>没有哪个键是先读后写的，因此没有识别出缓存。</translation>
    </message>
    <message>
        <source>The cache&apos;s keys: %1</source>
        <translation>缓存的键：%1</translation>
    </message>
    <message>
        <source>No lock was recognised in Redis. One inside a process cannot be seen.</source>
        <translation>没有在 Redis 中识别出锁。进程内的锁是看不到的。</translation>
    </message>
    <message>
        <source>The lock&apos;s keys: %1</source>
        <translation>锁的键：%1</translation>
    </message>
    <message>
        <source>These keys also look like a cache or a lock, and were not followed: %1</source>
        <translation>这些键也像是缓存或锁，但没有跟踪：%1</translation>
    </message>
    <message>
        <source>The database was not seen, so each fill of the cache counts as one query. A query that stored nothing is not counted.</source>
        <translation>看不到数据库，因此每次回填缓存算作一次查询。没有回填的查询不计在内。</translation>
    </message>
    <message>
        <source>Tries for a lock whose outcome is unknown, counted as granted: %1. A log has no replies, and does not show what Redis held before it began.</source>
        <translation>结果未知、按成功计的加锁尝试：%1 次。日志中没有回复，也看不到日志开始前 Redis 里有什么。</translation>
    </message>
    <message>
        <source>Deletes of a lock whose sender is unknown: %1. They carry no value of their own, so a wrong delete can be neither shown nor ruled out, and the end of each holder is an estimate.</source>
        <translation>不知道由谁发出的删锁命令：%1 条。它们不带各自的锁的值，因此既不能证实也不能排除误删，各持有者的结束时间也只是估计。</translation>
    </message>
    <message>
        <source>Locks that were never released: %1. Nothing shows how long their holders worked, so they are not counted as lost.</source>
        <translation>始终没有释放的锁：%1 把。看不出持有者工作了多久，因此不算作锁丢失。</translation>
    </message>
    <message>
        <source>The Redis proxy cannot listen on port %1 (%2). Stop what uses that port, or choose another.</source>
        <translation>Redis 代理无法监听端口 %1（%2）。请停止占用该端口的程序，或换一个端口。</translation>
    </message>
    <message>
        <source>The private Redis did not let the proxy in: %1</source>
        <translation>私有 Redis 拒绝了代理的连接：%1</translation>
    </message>
    <message>
        <source>There is already an expectation of this here. Edit that one.</source>
        <translation>这里已有同一项的预期，请直接编辑那一条。</translation>
    </message>
    <message>
        <source>A file, or - for standard input</source>
        <translation>一个文件，或用 - 表示标准输入</translation>
    </message>
    <message>
        <source>The cache&apos;s keys, such as product:{id} (learnt if left out)</source>
        <translation>缓存的键，例如 product:{id}（省略则自动识别）</translation>
    </message>
    <message>
        <source>The lock&apos;s keys, such as lock:product:{id} (learnt if left out)</source>
        <translation>锁的键，例如 lock:product:{id}（省略则自动识别）</translation>
    </message>
    <message>
        <source>Find the locks, loads and faults in a log of redis-cli MONITOR</source>
        <translation>从 redis-cli MONITOR 的日志中找出锁、加载和问题</translation>
    </message>
    <message>
        <source>Lines read: %1</source>
        <translation>已读取 %1 行</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>修复前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>修复后</translation>
    </message>
    <message>
        <source>%1. %2</source>
        <translation>%1。%2</translation>
    </message>
    <message>
        <source>Kept: %1.</source>
        <translation>已采纳：%1。</translation>
    </message>
    <message>
        <source>Rejected: %1.</source>
        <translation>未采纳：%1。</translation>
    </message>
    <message>
        <source>There is nothing to fix.</source>
        <translation>没有需要修复的问题。</translation>
    </message>
    <message>
        <source>No finding is left.</source>
        <translation>已经没有遗留的诊断。</translation>
    </message>
    <message>
        <source>Left when it was stopped:</source>
        <translation>停止时还剩下：</translation>
    </message>
    <message>
        <source>Left, as no setting mends it:</source>
        <translation>以下问题无法靠设置修复：</translation>
    </message>
    <message>
        <source>%1 %2 → %3</source>
        <translation>%1 %2 → %3</translation>
    </message>
    <message>
        <source>The main figures stay much the same.</source>
        <translation>主要指标基本不变。</translation>
    </message>
    <message>
        <source>The price: %1.</source>
        <translation>代价：%1。</translation>
    </message>
    <message>
        <source>%1. None of the main figures gets worse.</source>
        <translation>%1。主要指标都没有变差。</translation>
    </message>
    <message>
        <source>%1. The price: %2.</source>
        <translation>%1。代价：%2。</translation>
    </message>
    <message>
        <source>The harm remains.</source>
        <translation>问题依然存在。</translation>
    </message>
    <message>
        <source>The share of unanswered requests rises from %1 to %2.</source>
        <translation>未得到应答的请求比例从 %1 升到了 %2。</translation>
    </message>
    <message>
        <source>It brings a worse harm: %1.</source>
        <translation>它带来了更严重的问题：%1。</translation>
    </message>
    <message>
        <source>It brings back what an earlier fix removed: %1.</source>
        <translation>它让先前已修好的问题再次出现：%1。</translation>
    </message>
    <message>
        <source>An event no longer fires, so the run proves nothing.</source>
        <translation>有一个事件不再触发，所以这次运行证明不了什么。</translation>
    </message>
    <message>
        <source>Try the fixes for a scenario&apos;s findings, and keep those that work</source>
        <translation>逐个尝试场景中各项诊断的修复，保留有效的</translation>
    </message>
    <message>
        <source>Write the scenario with the fixes that were kept</source>
        <translation>写出应用了有效修复的场景</translation>
    </message>
    <message>
        <source>Trying fixes · runs so far: %1</source>
        <translation>正在尝试修复 · 已运行 %1 次</translation>
    </message>
    <message>
        <source>The name after -o must end in .toml.</source>
        <translation>-o 后面的文件名必须以 .toml 结尾。</translation>
    </message>
    <message>
        <source>Each fix is tried in real time, which is slower. %1</source>
        <translation>每个修复都将按真实时间运行，会慢一些。%1</translation>
    </message>
    <message>
        <source>It was stopped before every fix was tried, so no file is written.</source>
        <translation>还没试完所有修复就被停止了，因此不写入文件。</translation>
    </message>
    <message>
        <source>The fix is untried. It is tried once this run has ended.</source>
        <translation>这个修复尚未验证，本次运行结束后就会验证。</translation>
    </message>
    <message>
        <source>The fix is untried.</source>
        <translation>这个修复尚未验证。</translation>
    </message>
    <message>
        <source>The fix is untried. %1</source>
        <translation>这个修复尚未验证。%1</translation>
    </message>
    <message>
        <source>Trying the fix in real time…</source>
        <translation>正在按真实时间验证修复…</translation>
    </message>
    <message>
        <source>Trying the fix on the virtual clock…</source>
        <translation>正在虚拟时钟上验证修复…</translation>
    </message>
    <message>
        <source>The finding did not come again when the run was repeated.</source>
        <translation>重新运行时，这项诊断没有再次出现。</translation>
    </message>
    <message>
        <source>Proven with the same seed: %1. %2</source>
        <translation>已用同一随机种子验证：%1。%2</translation>
    </message>
    <message>
        <source>Tried and rejected: %1. %2</source>
        <translation>试过，但不可取：%1。%2</translation>
    </message>
    <message>
        <source>The scenario no longer has the variant &quot;%1&quot;. Run it again.</source>
        <translation>场景里已经没有方案“%1”了，请重新运行。</translation>
    </message>
    <message>
        <source>Has nothing to act on</source>
        <translation>没有可作用的对象</translation>
    </message>
    <message>
        <source>Not tried</source>
        <translation>未尝试</translation>
    </message>
    <message>
        <source>Nothing more broke</source>
        <translation>没有新的问题</translation>
    </message>
    <message>
        <source>Nothing broke</source>
        <translation>没有出问题</translation>
    </message>
    <message>
        <source>Add -o FOLDER to save each of these as a scenario.</source>
        <translation>加上 -o 文件夹，可把每一种都保存为场景。</translation>
    </message>
    <message>
        <source>Faults</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Orderings tried</source>
        <translation>已试的时序</translation>
    </message>
    <message>
        <source>Other pairs</source>
        <translation>其他两两组合</translation>
    </message>
    <message>
        <source>%1, with one request</source>
        <translation>%1，1 个请求</translation>
    </message>
    <message>
        <source>%1, with %2 requests</source>
        <translation>%1，%2 个请求</translation>
    </message>
    <message>
        <source>The search ran out of time after %1 runs in %2. A larger budget tries more.</source>
        <translation>时间用完：%2 内运行了 %1 次。给更多时间可以试得更多。</translation>
    </message>
    <message>
        <source>The search was stopped after %1 runs in %2.</source>
        <translation>搜索已停止：%2 内运行了 %1 次。</translation>
    </message>
    <message>
        <source>The search had nothing left to try after %1 runs in %2.</source>
        <translation>能试的都试过了：%2 内运行了 %1 次。</translation>
    </message>
    <message>
        <source>It tries up to three requests and two faults on one key. That nothing broke is no proof that nothing can.</source>
        <translation>搜索只针对一个键，最多三个请求、两个故障。没有出问题，不等于证明了不会出问题。</translation>
    </message>
    <message>
        <source>It ran on one Redis server and SQLite, so it says nothing about failovers.</source>
        <translation>搜索在单台 Redis 和 SQLite 上进行，不涉及故障转移。</translation>
    </message>
    <message>
        <source>Searching… runs: %1 · ways to break it: %2</source>
        <translation>正在搜索……已运行 %1 次 · 找到 %2 种出错方式</translation>
    </message>
    <message>
        <source>Slow query</source>
        <translation>慢查询</translation>
    </message>
    <message>
        <source>Eviction</source>
        <translation>淘汰</translation>
    </message>
    <message>
        <source>Lost message</source>
        <translation>消息丢失</translation>
    </message>
    <message>
        <source>There is no fault &quot;%1&quot;.</source>
        <translation>没有名为“%1”的故障。</translation>
    </message>
    <message>
        <source>%1 + %2</source>
        <translation>%1 + %2</translation>
    </message>
    <message>
        <source>No fault</source>
        <translation>无故障</translation>
    </message>
    <message>
        <source>tune takes a range, as in lock.lease=100ms..3s, or a list, as in strategy=mutex,logical.</source>
        <translation>tune 需要一个范围（如 lock.lease=100ms..3s）或一个列表（如 strategy=mutex,logical）。</translation>
    </message>
    <message>
        <source>%1 has no range. List its values with commas between them.</source>
        <translation>%1 没有取值范围。请用逗号分隔，列出各个值。</translation>
    </message>
    <message>
        <source>Of the safe points that were run, it has the least %1: %2 in its worst condition. Such a point often lies at an edge, so leave a margin.</source>
        <translation>在已运行的安全取值中，它的 %1 最小：最差条件下为 %2。这样的取值往往靠近边界，请留出余量。</translation>
    </message>
    <message>
        <source>%1 is safe as: %2.</source>
        <translation>%1 的安全取值：%2。</translation>
    </message>
    <message>
        <source>Of %1, these were tried: %4.</source>
        <translation>%1 已试过的值：%4。</translation>
    </message>
    <message>
        <source>Runs on the virtual clock: %1 in %2, up to %3 at once.</source>
        <translation>在虚拟时钟上运行 %1 次，用时 %2，最多同时 %3 个。</translation>
    </message>
    <message>
        <source>Runs in real time: %1 in %2, up to %3 at once (one after another: %4). Repeated because of lag: %5.</source>
        <translation>按真实时间运行 %1 次，用时 %2，最多同时 %3 个（逐个运行需 %4）。因机器卡顿重跑 %5 次。</translation>
    </message>
    <message>
        <source>A run takes about %1 on the virtual clock, with %2 at a time.</source>
        <translation>在虚拟时钟上每次运行约需 %1，同时运行 %2 个。</translation>
    </message>
    <message>
        <source>A run takes about %1 in real time, with %2 at a time.</source>
        <translation>按真实时间每次运行约需 %1，同时运行 %2 个。</translation>
    </message>
    <message>
        <source>%1 A full search would take about %2, so the budget of %3 gives coarser edges.</source>
        <translation>%1完整搜索约需 %2，因此 %3 的时限只能得到较粗的边界。</translation>
    </message>
    <message>
        <source>%1 This will take about %2.</source>
        <translation>%1预计共需 %2。</translation>
    </message>
    <message>
        <source>none, or some of: %1 (all)</source>
        <translation>none，或从中选择：%1（默认全部）</translation>
    </message>
    <message>
        <source>The longest that the search may take (10s)</source>
        <translation>搜索最多用多长时间（10s）</translation>
    </message>
    <message>
        <source>Save each way to break it as a scenario in this folder</source>
        <translation>把每种出错方式作为场景保存到这个文件夹</translation>
    </message>
    <message>
        <source>Recommend the safe point with the least of this, not the middle one</source>
        <translation>推荐该指标最小的安全取值，而不是居中的取值</translation>
    </message>
    <message>
        <source>Search for a way to break a scenario&apos;s settings</source>
        <translation>搜索能让场景的设置出错的时序</translation>
    </message>
    <message>
        <source>%1 holds the scenarios of an earlier search. Name another folder, or remove them.</source>
        <translation>%1 中已有上一次搜索保存的场景。请换一个文件夹，或先删除它们。</translation>
    </message>
    <message>
        <source>It must be above zero.</source>
        <translation>必须大于零。</translation>
    </message>
    <message>
        <source>Local sync</source>
        <translation>本地缓存同步</translation>
    </message>
    <message>
        <source>Broadcast</source>
        <translation>广播</translation>
    </message>
    <message>
        <source>Run lessons and export them as a web page or a PDF</source>
        <translation>运行课程，并导出为网页或 PDF</translation>
    </message>
    <message>
        <source>A lesson&apos;s name or number, a folder of lessons, or all</source>
        <translation>课程的名称或编号、课程文件夹，或 all</translation>
    </message>
    <message>
        <source>Write a .html or .pdf file</source>
        <translation>写出 .html 或 .pdf 文件</translation>
    </message>
    <message>
        <source>There is no lesson &quot;%1&quot;.</source>
        <translation>没有名为“%1”的课程。</translation>
    </message>
    <message>
        <source>Recording lesson %1 of %2…</source>
        <translation>正在录制第 %1 课，共 %2 课…</translation>
    </message>
    <message>
        <source>It needs as many variants as scenario.toml has.</source>
        <translation>方案的个数必须和 scenario.toml 一样。</translation>
    </message>
    <message>
        <source>There is no picture &quot;%1&quot;.</source>
        <translation>没有名为“%1”的图。</translation>
    </message>
    <message>
        <source>This needs one metric, or one for each variant.</source>
        <translation>这里要写一个指标，或者每个方案各写一个。</translation>
    </message>
    <message>
        <source>The name of a file of slides must end in .html or .pdf, and %1 does not.</source>
        <translation>幻灯片的文件名必须以 .html 或 .pdf 结尾，%1 不是。</translation>
    </message>
    <message>
        <source>The slides were saved, but a run was disturbed or did not go as its lesson describes, and its slides say so. Close other programs and export again.</source>
        <translation>幻灯片已保存，但有一次运行受到干扰或与课程描述不符，对应的幻灯片上已注明。请关闭其他程序后重新导出。</translation>
    </message>
    <message>
        <source>Write text in quotes.</source>
        <translation>请写成带引号的文本。</translation>
    </message>
    <message>
        <source>Write a port from 1 to 65535.</source>
        <translation>请填写 1 到 65535 之间的端口。</translation>
    </message>
    <message>
        <source>An id may have only letters, digits and the signs - . _ ~</source>
        <translation>id 只能包含字母、数字和符号 - . _ ~</translation>
    </message>
    <message>
        <source>Write a JSON pointer, as in &quot;/data/version&quot;.</source>
        <translation>请填写 JSON 指针，例如 &quot;/data/version&quot;。</translation>
    </message>
    <message>
        <source>Check of %1</source>
        <translation>%1 的检查结果</translation>
    </message>
    <message>
        <source>Its own log should say why.</source>
        <translation>原因请查看程序自己的日志。</translation>
    </message>
    <message>
        <source>The program answered with status 429 or 503.</source>
        <translation>程序返回了状态码 429 或 503。</translation>
    </message>
    <message>
        <source>The program answered with an error or a redirect, or broke the connection.</source>
        <translation>程序返回了错误或重定向，或者断开了连接。</translation>
    </message>
    <message>
        <source>The program did not answer before its callers gave up.</source>
        <translation>直到调用方放弃，程序都没有响应。</translation>
    </message>
    <message>
        <source>The program did not start: %1 was not found, or cannot be run. Check &quot;command&quot; in the service file.</source>
        <translation>程序没有启动：找不到 %1，或它无法运行。请检查服务文件中的 &quot;command&quot;。</translation>
    </message>
    <message>
        <source>The database at %1 cannot be reached (%2).</source>
        <translation>无法连接 %1 上的数据库（%2）。</translation>
    </message>
    <message>
        <source>The program encrypts or compresses what it sends to MySQL, which hides its queries. Turn that off.</source>
        <translation>程序对发往 MySQL 的数据做了加密或压缩，因此看不到它的查询。请关闭该功能。</translation>
    </message>
    <message>
        <source>Port %1 cannot be used for the program&apos;s database (%2). Choose another database_listen.</source>
        <translation>端口 %1 无法供程序连接数据库（%2）。请换一个 database_listen。</translation>
    </message>
    <message>
        <source>The hot key is removed, and 200 requests arrive at once.</source>
        <translation>删除热点 key，随即同时发来 200 个请求。</translation>
    </message>
    <message>
        <source>The database&apos;s reply is held up past the lease.</source>
        <translation>扣住数据库的响应，直到超过锁的过期时间。</translation>
    </message>
    <message>
        <source>The holder&apos;s process is stopped, its lock runs out, another node takes it, and the first goes on.</source>
        <translation>暂停持锁者的进程，等锁过期并被另一个节点拿到后，再让它继续运行。</translation>
    </message>
    <message>
        <source>The holder is killed as soon as it has been granted the lock.</source>
        <translation>持锁者一拿到锁就被杀死。</translation>
    </message>
    <message>
        <source>An id with no row is asked for again and again.</source>
        <translation>反复请求一个不存在的 id。</translation>
    </message>
    <message>
        <source>Redis stops answering.</source>
        <translation>Redis 不再响应。</translation>
    </message>
    <message>
        <source>A write commits during a load.</source>
        <translation>在加载过程中提交一次写入。</translation>
    </message>
    <message>
        <source>held</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>broke</source>
        <translation>未通过</translation>
    </message>
    <message>
        <source>not tried</source>
        <translation>未测试</translation>
    </message>
    <message>
        <source>The program took no lock in Redis, so there is none to act on.</source>
        <translation>程序没有在 Redis 中加锁，因此没有可测试的锁。</translation>
    </message>
    <message>
        <source>The program loaded nothing after its key was removed from Redis. It may have a cache of its own.</source>
        <translation>key 从 Redis 中删除后，程序没有加载任何数据。它可能有本地缓存。</translation>
    </message>
    <message>
        <source>The program did not recover from the probe before.</source>
        <translation>程序没有从上一项探测中恢复。</translation>
    </message>
    <message>
        <source>It needs &quot;database&quot;, &quot;write&quot; and &quot;version&quot; in the service file.</source>
        <translation>需要在服务文件中填写 &quot;database&quot;、&quot;write&quot; 和 &quot;version&quot;。</translation>
    </message>
    <message>
        <source>It needs &quot;database&quot; in the service file.</source>
        <translation>需要在服务文件中填写 &quot;database&quot;。</translation>
    </message>
    <message>
        <source>It needs two nodes that CacheStorm starts, by &quot;command&quot; and {port}.</source>
        <translation>需要由 CacheStorm 通过 &quot;command&quot; 和 {port} 启动两个节点。</translation>
    </message>
    <message>
        <source>Queries: %1. Requests served: %2 of %3.</source>
        <translation>查询次数：%1。成功响应的请求：%2 / %3。</translation>
    </message>
    <message>
        <source>The lock has no TTL, so there is no lease to outlast.</source>
        <translation>锁没有 TTL，也就谈不上超过它的过期时间。</translation>
    </message>
    <message>
        <source>The lease is longer than the %1 that this probe waits, and was not renewed in that time.</source>
        <translation>锁的过期时间比这项探测所等待的 %1 更长，且在此期间没有续期。</translation>
    </message>
    <message>
        <source>The lease ran out during the load, and another request took the lock.</source>
        <translation>锁在加载期间过期，被另一个请求拿到了。</translation>
    </message>
    <message>
        <source>The lock was renewed while the reply was held up for %1.</source>
        <translation>响应被扣住的 %1 内，锁得到了续期。</translation>
    </message>
    <message>
        <source>No other request took the lock during the load.</source>
        <translation>加载期间没有其他请求拿到锁。</translation>
    </message>
    <message>
        <source>The second node did not take the lock after it had run out.</source>
        <translation>锁过期后，第二个节点没有拿到它。</translation>
    </message>
    <message>
        <source>The first holder deleted the second one&apos;s lock. %1</source>
        <translation>第一个持锁者删掉了第二个持锁者的锁。%1</translation>
    </message>
    <message>
        <source>The first holder left the second one&apos;s lock alone. %1</source>
        <translation>第一个持锁者没有动第二个持锁者的锁。%1</translation>
    </message>
    <message>
        <source>The first holder sent no release in the time given. %1</source>
        <translation>第一个持锁者在给定时间内没有释放锁。%1</translation>
    </message>
    <message>
        <source>The lock was left with no TTL, so it never comes free.</source>
        <translation>留下的锁没有 TTL，永远不会释放。</translation>
    </message>
    <message>
        <source>Nobody was served after the lock had run out. %1</source>
        <translation>锁过期后仍没有请求得到成功响应。%1</translation>
    </message>
    <message>
        <source>The other node served the key once the lock had run out. %1</source>
        <translation>锁过期后，另一个节点成功返回了该 key。%1</translation>
    </message>
    <message>
        <source>An id with no row passes through the cache</source>
        <translation>不存在的 id 穿透了缓存</translation>
    </message>
    <message>
        <source>All %1 requests for id %2 missed the cache, and nothing was stored. Whether each then ran a query shows only with &quot;database&quot; in the service file.</source>
        <translation>对 id %2 的 %1 个请求全部未命中，也没有缓存任何内容。只有在服务文件中填写 &quot;database&quot;，才能看到每个请求是否都执行了查询。</translation>
    </message>
    <message>
        <source>Nothing stopped the repeated requests.</source>
        <translation>这些重复请求没有被拦住。</translation>
    </message>
    <message>
        <source>The repeated requests did not reach the database.</source>
        <translation>这些重复请求没有到达数据库。</translation>
    </message>
    <message>
        <source>Requests hung until their timeout of %1.</source>
        <translation>请求一直挂起，直到 %1 后超时。</translation>
    </message>
    <message>
        <source>Every request got an answer or an error within %1.</source>
        <translation>每个请求都在 %1 内得到了响应或错误。</translation>
    </message>
    <message>
        <source>The program refused the write. Check &quot;write&quot;.</source>
        <translation>程序拒绝了写入。请检查 &quot;write&quot;。</translation>
    </message>
    <message>
        <source>Even a fresh load gave the old version, so the write does not change what &quot;version&quot; points to, or the program has a cache of its own.</source>
        <translation>重新加载后得到的仍是旧版本，说明写入没有改变 &quot;version&quot; 所指的值，或者程序有本地缓存。</translation>
    </message>
    <message>
        <source>The old version was still cached %1 after the write.</source>
        <translation>写入 %1 之后，缓存中仍是旧版本。</translation>
    </message>
    <message>
        <source>The new version was served after the write.</source>
        <translation>写入之后返回的是新版本。</translation>
    </message>
    <message>
        <source>The lease was waited out.</source>
        <translation>已等到锁自然过期。</translation>
    </message>
    <message>
        <source>CacheStorm removed the lock from Redis, rather than wait out the lease.</source>
        <translation>CacheStorm 直接从 Redis 中删除了锁，而没有等它过期。</translation>
    </message>
    <message>
        <source>It releases with a plain %1. Compare the value and delete in one Lua script, so that it removes only its own lock.</source>
        <translation>它直接用 %1 释放锁。请在同一个 Lua 脚本中先比较锁的值再删除，这样只会删掉自己的锁。</translation>
    </message>
    <message>
        <source>It checks the lock with GET and then sends %1, and the lock can change hands in between. Compare and delete in one Lua script.</source>
        <translation>它先用 GET 检查锁，再发送 %1，而两步之间锁可能易主。请在同一个 Lua 脚本中比较并删除。</translation>
    </message>
    <message>
        <source>Its script reads the lock, but deleted another holder&apos;s all the same. Compare the value with the one that this request stored.</source>
        <translation>它的脚本读取了锁，却仍然删掉了别人的锁。请把锁的值与本请求写入的值比较。</translation>
    </message>
    <message>
        <source>%1 Every holder stores the same value, so give each a random one.</source>
        <translation>%1所有持锁者写入的值都相同，请为每个持锁者生成随机值。</translation>
    </message>
    <message>
        <source>Each node loaded once, and none took a lock in Redis. A lock inside the process does not reach other nodes: take one with SET NX PX, unless one load for each node is acceptable.</source>
        <translation>每个节点各加载了一次，且都没有在 Redis 中加锁。进程内的锁管不到其他节点：除非可以接受每个节点各加载一次，否则请用 SET NX PX 加锁。</translation>
    </message>
    <message>
        <source>It takes no lock in Redis before it loads. Take one with SET NX PX, and read the cache again once it is granted.</source>
        <translation>它加载前没有在 Redis 中加锁。请用 SET NX PX 加锁，拿到锁后再读一次缓存。</translation>
    </message>
    <message>
        <source>It renews its %1 lease, but not in time. Renew every third of the lease, on a thread that is never busy.</source>
        <translation>它会为过期时间为 %1 的锁续期，但不够及时。请用一个不会被占用的线程，每隔过期时间的三分之一续期一次。</translation>
    </message>
    <message>
        <source>It takes the lock for %1 and never renews it. Renew it while the load runs, or give the query a timeout that is shorter than the lease.</source>
        <translation>它加锁 %1，且从不续期。请在加载期间续期，或给查询设置一个短于锁的过期时间的超时。</translation>
    </message>
    <message>
        <source>It takes the lock with %1 and sets its TTL with a second command. Do both at once, with SET NX PX.</source>
        <translation>它用 %1 加锁，再用第二条命令设置 TTL。请用 SET NX PX 一步完成。</translation>
    </message>
    <message>
        <source>It takes the lock with %1 and gives it no TTL. Use SET NX PX.</source>
        <translation>它用 %1 加锁，却没有设置 TTL。请使用 SET NX PX。</translation>
    </message>
    <message>
        <source>This is true of every lock with a lease, and is no fault of the program. If two holders would corrupt data, add a fencing token.</source>
        <translation>所有带过期时间的锁都是如此，这不是程序的错。如果两个持锁者会破坏数据，请加上防护令牌。</translation>
    </message>
    <message>
        <source>It stores nothing for an id with no row. Store a marker under that id&apos;s key, with a short TTL.</source>
        <translation>它没有为不存在的 id 缓存任何内容。请在该 id 的 key 下缓存空值，并设置较短的 TTL。</translation>
    </message>
    <message>
        <source>It waits for Redis longer than its callers wait for it. Give the Redis client a command timeout of a second or two; in Spring Boot that is spring.data.redis.timeout.</source>
        <translation>它等待 Redis 的时间比调用方愿意等它的时间还长。请给 Redis 客户端设置一两秒的命令超时；在 Spring Boot 中是 spring.data.redis.timeout。</translation>
    </message>
    <message>
        <source>A load that read the row before the write stored it afterwards. Let the writer delete the key while it holds the loader&apos;s lock, or refuse a fill whose version is outdated. A second, later delete helps only if it comes after the slowest load.</source>
        <translation>一次加载在写入之前读到了旧行，却在写入之后才回填。请让写入方持有加载所用的锁再删除 key，或拒绝版本已过时的回填。延迟双删只有在第二次删除晚于最慢的加载时才有效。</translation>
    </message>
    <message>
        <source>Probes that held: %1, broke: %2, not tried: %3.</source>
        <translation>探测结果：通过 %1 项，未通过 %2 项，未测试 %3 项。</translation>
    </message>
    <message>
        <source>The check was interrupted. %1</source>
        <translation>检查被中断。%1</translation>
    </message>
    <message>
        <source>It needs &quot;write&quot; in the service file.</source>
        <translation>需要在服务文件中填写 &quot;write&quot;。</translation>
    </message>
    <message>
        <source>%1 belongs to the program&apos;s own code.</source>
        <translation>%1 由程序自己的代码决定。</translation>
    </message>
    <message>
        <source>One thread cannot be stopped from outside. Use &quot;pause&quot;.</source>
        <translation>无法从外部只停住一个线程。请改用 &quot;pause&quot;。</translation>
    </message>
    <message>
        <source>The program&apos;s clock cannot be set from outside.</source>
        <translation>无法从外部调整程序的时钟。</translation>
    </message>
    <message>
        <source>The program&apos;s Redis has no replicas.</source>
        <translation>程序所用的 Redis 没有从节点。</translation>
    </message>
    <message>
        <source>CacheStorm stops and kills only processes that it started. Use &quot;command&quot; in place of &quot;listen&quot;.</source>
        <translation>CacheStorm 只会暂停或杀死由它启动的进程。请用 &quot;command&quot; 代替 &quot;listen&quot;。</translation>
    </message>
    <message>
        <source>The step &quot;%1&quot; cannot be seen on the wire.</source>
        <translation>从网络通信中看不到步骤“%1”。</translation>
    </message>
    <message>
        <source>The event &quot;%1&quot; is refused on the service %2. %3</source>
        <translation>服务 %2 上不能使用事件“%1”。%3</translation>
    </message>
    <message>
        <source>Write the program and each argument apart, as in [&quot;java&quot;, &quot;-jar&quot;, &quot;shop.jar&quot;].</source>
        <translation>请把程序和每个参数分开写，例如 [&quot;java&quot;, &quot;-jar&quot;, &quot;shop.jar&quot;]。</translation>
    </message>
    <message>
        <source>Write names and values, as in { NAME = &quot;value&quot; }.</source>
        <translation>请写出名称和值，例如 { NAME = &quot;value&quot; }。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; cannot be a name here.</source>
        <translation>“%1”不能在这里用作名称。</translation>
    </message>
    <message>
        <source>A header must be on one line.</source>
        <translation>请求头必须写在一行内。</translation>
    </message>
    <message>
        <source>Write a host and a port, as in &quot;127.0.0.1:3306&quot;. The program logs in by itself.</source>
        <translation>请填写主机和端口，例如 &quot;127.0.0.1:3306&quot;。登录由程序自己完成。</translation>
    </message>
    <message>
        <source>Write an address like &quot;http://127.0.0.1:{port}/product/{id}&quot;, with no https and no password.</source>
        <translation>请填写形如 &quot;http://127.0.0.1:{port}/product/{id}&quot; 的地址，不要用 https，也不要带密码。</translation>
    </message>
    <message>
        <source>A service file needs either &quot;command&quot;, which starts the program, or &quot;listen&quot;, for a program that you start.</source>
        <translation>服务文件需要 &quot;command&quot;（用来启动程序）或 &quot;listen&quot;（程序由你自己启动），二者只能选一个。</translation>
    </message>
    <message>
        <source>A service file needs &quot;read&quot;, an address with {id} in it.</source>
        <translation>服务文件需要 &quot;read&quot;，即一个含有 {id} 的地址。</translation>
    </message>
    <message>
        <source>With &quot;listen&quot;, write the program&apos;s own port in place of {port}.</source>
        <translation>使用 &quot;listen&quot; 时，请把 {port} 换成程序自己的端口。</translation>
    </message>
    <message>
        <source>{port} is a port on this machine, so the host must be 127.0.0.1.</source>
        <translation>{port} 是本机的端口，所以主机必须是 127.0.0.1。</translation>
    </message>
    <message>
        <source>Add &quot;database&quot;, the address of the program&apos;s MySQL.</source>
        <translation>请加上 &quot;database&quot;，即程序所用 MySQL 的地址。</translation>
    </message>
    <message>
        <source>&quot;database_listen&quot; is the port at which a program that you start reaches &quot;database&quot;. Use it with both &quot;listen&quot; and &quot;database&quot;.</source>
        <translation>&quot;database_listen&quot; 是你自己启动的程序访问 &quot;database&quot; 时所连的端口，须与 &quot;listen&quot; 和 &quot;database&quot; 一起使用。</translation>
    </message>
    <message>
        <source>hot_id and absent_id must differ.</source>
        <translation>hot_id 和 absent_id 不能相同。</translation>
    </message>
    <message>
        <source>%1 is too large for a service file.</source>
        <translation>%1 太大，不像是服务文件。</translation>
    </message>
    <message>
        <source>A service file has no &quot;%1&quot;.</source>
        <translation>服务文件中没有“%1”这一项。</translation>
    </message>
    <message>
        <source>The id &quot;%1&quot; is not a number, so no further ids can be counted from it. Use one key.</source>
        <translation>id“%1”不是数字，无法由它往后生成更多 id。请只用一个 key。</translation>
    </message>
    <message>
        <source>The ids counted from hot_id and from absent_id overlap. Use fewer keys, or a larger absent_id.</source>
        <translation>从 hot_id 和 absent_id 往后生成的 id 有重叠。请减少 key 的数量，或调大 absent_id。</translation>
    </message>
    <message>
        <source>The run was stopped at the cap of %1 requests a second. Lower the load, or raise --max-commands.</source>
        <translation>已达到每秒 %1 个请求的上限，运行已停止。请降低负载，或调高 --max-commands。</translation>
    </message>
    <message>
        <source>The program exited (%1).</source>
        <translation>程序已退出（%1）。</translation>
    </message>
    <message>
        <source>%1, node %2: %3</source>
        <translation>%1，节点 %2：%3</translation>
    </message>
    <message>
        <source>%1
Its output ends:
%2</source>
        <translation>%1
它最后的输出是：
%2</translation>
    </message>
    <message>
        <source>A real program runs in real time.</source>
        <translation>真实程序只能按真实时间运行。</translation>
    </message>
    <message>
        <source>A service runs on one private Redis, so redis.topology must be &quot;single&quot;.</source>
        <translation>服务运行在单个私有 Redis 上，所以 redis.topology 必须是 &quot;single&quot;。</translation>
    </message>
    <message>
        <source>A real program sets its own TTLs, so cache.start cannot be &quot;steady&quot;.</source>
        <translation>真实程序自己设置 TTL，所以 cache.start 不能是 &quot;steady&quot;。</translation>
    </message>
    <message>
        <source>traffic.writes needs &quot;write&quot; in the service file.</source>
        <translation>traffic.writes 需要在服务文件中填写 &quot;write&quot;。</translation>
    </message>
    <message>
        <source>%1 cannot be observed on this service, so nothing can be expected of it. Remove that expectation.</source>
        <translation>在这个服务上观测不到 %1，因此无法对它设置预期。请删除这条预期。</translation>
    </message>
    <message>
        <source>A service runs on a private Redis, and its database is named in the service file. Leave out --redis and --database.</source>
        <translation>服务运行在私有 Redis 上，数据库则写在服务文件中。请去掉 --redis 和 --database。</translation>
    </message>
    <message>
        <source>%1
%2 reaches %3. Requests a second: %4; users: %5; requests in bursts: %6; writes a second: %7.</source>
        <translation>%1
%2 会访问 %3。每秒请求数：%4；用户数：%5；突发请求数：%6；每秒写入数：%7。</translation>
    </message>
    <message>
        <source>%1
%2
%3</source>
        <translation>%1
%2
%3</translation>
    </message>
    <message>
        <source>Requests a second at which the run stops: %1</source>
        <translation>每秒请求数达到此值即停止运行：%1</translation>
    </message>
    <message>
        <source>The requests a second have no cap.</source>
        <translation>每秒请求数没有上限。</translation>
    </message>
    <message>
        <source>Requests and queries travel without TLS, and writes are not undone.</source>
        <translation>请求和查询不经 TLS 传输，写入也不会撤销。</translation>
    </message>
    <message>
        <source>A real program ran, so the settings for a strategy, a lock and a database are unused.</source>
        <translation>运行的是真实程序，所以策略、锁和数据库的设置都没有用到。</translation>
    </message>
    <message>
        <source>A real program ran, so these settings are unused: %1.</source>
        <translation>运行的是真实程序，所以这些设置没有用到：%1。</translation>
    </message>
    <message>
        <source>The host %1 was not found (%2).</source>
        <translation>找不到主机 %1（%2）。</translation>
    </message>
    <message>
        <source>Redirects are not followed, so put the final address in &quot;read&quot;.</source>
        <translation>不会跟随重定向，请在 &quot;read&quot; 中填写最终地址。</translation>
    </message>
    <message>
        <source>Give it what it needs to log in, in &quot;headers&quot;.</source>
        <translation>请在 &quot;headers&quot; 中提供登录所需的信息。</translation>
    </message>
    <message>
        <source>Check &quot;read&quot;, and that hot_id names a row that exists.</source>
        <translation>请检查 &quot;read&quot;，并确认 hot_id 对应的行存在。</translation>
    </message>
    <message>
        <source>The program never answered in %1. Check that it listens on the port in &quot;read&quot;, or raise start_timeout.</source>
        <translation>程序在 %1 内一直没有响应。请确认它监听的是 &quot;read&quot; 中的端口，或调大 start_timeout。</translation>
    </message>
    <message>
        <source>The program answered with status %1, but does not use the Redis proxy. Its Redis must be 127.0.0.1, port %2.</source>
        <translation>程序返回了状态码 %1，但没有使用 Redis 代理。它的 Redis 地址必须是 127.0.0.1，端口 %2。</translation>
    </message>
    <message>
        <source>The program answered id %1 with status %2. %3</source>
        <translation>程序对 id %1 返回了状态码 %2。%3</translation>
    </message>
    <message>
        <source>The program&apos;s answer has no JSON value at &quot;%1&quot;. Check &quot;version&quot;.</source>
        <translation>程序的响应在“%1”处没有 JSON 值。请检查 &quot;version&quot;。</translation>
    </message>
    <message>
        <source>None of the program&apos;s queries holds the id that was asked for. Leave &quot;database&quot; out, and fills are counted instead.</source>
        <translation>程序的查询中都没有所请求的 id。去掉 &quot;database&quot; 后，将改为统计回填次数。</translation>
    </message>
    <message>
        <source>The program does not use the database proxy. Its MySQL must be 127.0.0.1, at {database_port} or database_listen.</source>
        <translation>程序没有使用数据库代理。它的 MySQL 地址必须是 127.0.0.1，端口为 {database_port} 或 database_listen。</translation>
    </message>
    <message>
        <source>Start %1 now, with its Redis at 127.0.0.1:%2…</source>
        <translation>请现在启动 %1，并把它的 Redis 设为 127.0.0.1:%2…</translation>
    </message>
    <message>
        <source>Starting %1…</source>
        <translation>正在启动 %1…</translation>
    </message>
    <message>
        <source>The program was asked for id %1, but Redis then held nothing under %2. Write its cache key in the service file, as in key = &quot;product:{id}&quot;.</source>
        <translation>已向程序请求 id %1，但随后 Redis 中 %2 下没有任何内容。请在服务文件中写明缓存 key，例如 key = &quot;product:{id}&quot;。</translation>
    </message>
    <message>
        <source>a name with that id</source>
        <translation>含该 id 的 key</translation>
    </message>
    <message>
        <source>Storm the program that this file starts; repeat it to compare</source>
        <translation>对此文件启动的程序发起风暴；可重复使用以作对比</translation>
    </message>
    <message>
        <source>Probe your own program for the usual flaws</source>
        <translation>探测你自己的程序是否存在常见缺陷</translation>
    </message>
    <message>
        <source>A service file, whose command is run</source>
        <translation>服务文件，其中的命令会被执行</translation>
    </message>
    <message>
        <source>Write a .html report, or a JUnit .xml file</source>
        <translation>写出 .html 报告，或 JUnit 格式的 .xml 文件</translation>
    </message>
    <message>
        <source>Keep each probe&apos;s recording in this folder</source>
        <translation>把每项探测的记录保存到此文件夹</translation>
    </message>
    <message>
        <source>The name of a check&apos;s report must end in .html or .xml, and %1 does not.</source>
        <translation>检查报告的文件名必须以 .html 或 .xml 结尾，而 %1 不是。</translation>
    </message>
    <message>
        <source>To use what was kept:</source>
        <translation>要使用已采纳的修复，请加上：</translation>
    </message>
    <message>
        <source>No setting is known to remove this without harm.</source>
        <translation>目前没有已知的设置能无害地消除这个问题。</translation>
    </message>
    <message>
        <source>As in @Transactional: the commit follows the unlock.</source>
        <translation>和 @Transactional 一样：先解锁，后提交。</translation>
    </message>
    <message>
        <source>A hot key changes, again and again</source>
        <translation>热点 Key 一次又一次被修改</translation>
    </message>
    <message>
        <source>Set spring.data.redis.timeout to %1 ms and Lettuce&apos;s disconnectedBehavior to REJECT_COMMANDS, or it waits 60 s.</source>
        <translation>把 spring.data.redis.timeout 设为 %1 ms，并把 Lettuce 的 disconnectedBehavior 设为 REJECT_COMMANDS，否则它会等 60 秒。</translation>
    </message>
    <message>
        <source>How to start your program. CacheStorm fills in the ports.</source>
        <translation>如何启动你的程序。端口由 CacheStorm 填入。</translation>
    </message>
    <message>
        <source>The request that reads one row through the cache.</source>
        <translation>经过缓存读取一行数据的请求。</translation>
    </message>
    <message>
        <source>To count real queries, name your MySQL and point the program at {database_port}.</source>
        <translation>要统计真实的查询，请写明你的 MySQL，并让程序连接 {database_port}。</translation>
    </message>
    <message>
        <source>Needed only if the wrong keys are learnt.</source>
        <translation>只有自动识别的键不对时才需要填写。</translation>
    </message>
    <message>
        <source>%1 is too large to be a service file.</source>
        <translation>%1 太大，不是服务文件。</translation>
    </message>
</context>
<context>
    <name>cachestorm::MetricsPanel</name>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>✓ %1, expected %2</source>
        <translation>✓ %1，预期 %2</translation>
    </message>
    <message>
        <source>✗ %1, expected %2</source>
        <translation>✗ %1，预期 %2</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>%1 (theory: %2)</source>
        <translation>%1（理论值：%2）</translation>
    </message>
    <message>
        <source>%1 (pinned)</source>
        <translation>%1（已固定）</translation>
    </message>
    <message>
        <source>Run the scenario to measure it.</source>
        <translation>运行场景后即可看到数据。</translation>
    </message>
    <message>
        <source>Measured over the whole run</source>
        <translation>统计范围：整次运行</translation>
    </message>
    <message>
        <source>Measured from %1 to %2</source>
        <translation>统计范围：%1 到 %2</translation>
    </message>
    <message>
        <source>Measured up to %1</source>
        <translation>统计范围：截至 %1</translation>
    </message>
    <message>
        <source>Expectations of the whole run</source>
        <translation>整次运行的预期</translation>
    </message>
    <message>
        <source>Measurement beside theory, over the whole run</source>
        <translation>整次运行的实测与理论对照</translation>
    </message>
</context>
<context>
    <name>cachestorm::OpeningPage</name>
    <message>
        <source>Every three seconds a hot product changes and its cached copy must be rebuilt: meanwhile its readers flood the database, wait for a lock, or get the old price.</source>
        <translation>爆款商品每 3 秒改一次价，缓存就得重建：重建期间的请求，要么全打到数据库，要么排队等锁，要么读到旧价格。</translation>
    </message>
    <message>
        <source>Start with lesson 1</source>
        <translation>从第 1 课开始</translation>
    </message>
    <message>
        <source>Open the full lab</source>
        <translation>进入完整的实验室</translation>
    </message>
    <message>
        <source>Live, on real Redis</source>
        <translation>正在真实的 Redis 上实时运行</translation>
    </message>
    <message>
        <source>No protection</source>
        <translation>无防护</translation>
    </message>
    <message>
        <source>Mutex</source>
        <translation>互斥锁</translation>
    </message>
    <message>
        <source>Logical expiry</source>
        <translation>逻辑过期</translation>
    </message>
    <message>
        <source>queries flood the database</source>
        <translation>查库次数（请求全部回源）</translation>
    </message>
    <message>
        <source>queries, but readers wait</source>
        <translation>查库次数（代价：请求要等）</translation>
    </message>
    <message>
        <source>queries, but readers get old data</source>
        <translation>查库次数（代价：读到旧数据）</translation>
    </message>
    <message>
        <source>The opening page</source>
        <translation>开场页</translation>
    </message>
</context>
<context>
    <name>cachestorm::PlaylistDialog</name>
    <message>
        <source>Playlist</source>
        <translation>播放列表</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Tick the lessons of your lecture, and put them in order. The slides then go from one of them to the next.</source>
        <translation>勾选要讲的课程并排好顺序，放映时会按这个顺序一课接一课。</translation>
    </message>
</context>
<context>
    <name>cachestorm::PracticePage</name>
    <message>
        <source>Practice</source>
        <translation>练习</translation>
    </message>
    <message>
        <source>%1 · missed last time</source>
        <translation>%1 · 上次没答上</translation>
    </message>
    <message>
        <source>Say your answer aloud, in about 30 seconds.</source>
        <translation>用 30 秒左右，把答案说出来。</translation>
    </message>
    <message>
        <source>Show an answer (Space)</source>
        <translation>查看参考答案（空格）</translation>
    </message>
    <message>
        <source>Another round</source>
        <translation>再来一轮</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>All topics</source>
        <translation>全部主题</translation>
    </message>
    <message>
        <source>Interview practice</source>
        <translation>面试练习</translation>
    </message>
    <message>
        <source>Known: %1 of %2. Left in this round: %3. A question that you miss comes back.</source>
        <translation>已掌握 %1 题，共 %2 题。本轮还剩 %3 题。没答上的题会再次出现。</translation>
    </message>
    <message>
        <source>Export a revision sheet…</source>
        <translation>导出复习提纲…</translation>
    </message>
    <message>
        <source>A COMMON WRONG ANSWER</source>
        <translation>常见的错误回答</translation>
    </message>
    <message>
        <source>THE INTERVIEWER GOES ON</source>
        <translation>面试官追问</translation>
    </message>
    <message>
        <source>I missed it (1)</source>
        <translation>没答上（1）</translation>
    </message>
    <message>
        <source>I knew it (2)</source>
        <translation>答对了（2）</translation>
    </message>
    <message>
        <source>FROM YOUR OWN RUN</source>
        <translation>你的实测数据</translation>
    </message>
    <message>
        <source>Prove it with a run</source>
        <translation>运行验证</translation>
    </message>
    <message>
        <source>End the round</source>
        <translation>结束本轮</translation>
    </message>
    <message>
        <source>You knew %1 of %2 at the first try.</source>
        <translation>本轮 %2 题，一次答对 %1 题。</translation>
    </message>
    <message>
        <source>Practise the missed ones</source>
        <translation>再练没答上的题</translation>
    </message>
    <message>
        <source>Choose a topic</source>
        <translation>选择主题</translation>
    </message>
    <message>
        <source>Ten for tomorrow</source>
        <translation>考前十题</translation>
    </message>
    <message>
        <source>The ten questions to know if you have time for no more</source>
        <translation>时间不够时，先掌握这十题</translation>
    </message>
    <message>
        <source>Back to the round</source>
        <translation>回到本轮练习</translation>
    </message>
    <message>
        <source>List and search</source>
        <translation>题目列表与搜索</translation>
    </message>
</context>
<context>
    <name>cachestorm::QuestionBrowser</name>
    <message>
        <source>Search questions and answers, in English or Chinese</source>
        <translation>搜索题目和答案，中英文均可</translation>
    </message>
    <message>
        <source>All questions</source>
        <translation>全部题目</translation>
    </message>
    <message>
        <source>Interview question</source>
        <translation>面试题</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Last time</source>
        <translation>上次</translation>
    </message>
    <message>
        <source>Practise these</source>
        <translation>练习这些题</translation>
    </message>
    <message>
        <source>Knew it</source>
        <translation>答对了</translation>
    </message>
    <message>
        <source>Missed it</source>
        <translation>没答上</translation>
    </message>
    <message>
        <source>No question has all of those words.</source>
        <translation>没有同时包含这些词的题目。</translation>
    </message>
    <message>
        <source>Questions: %1. Click one to start there.</source>
        <translation>共 %1 题。点击一题，从它开始练习。</translation>
    </message>
</context>
<context>
    <name>cachestorm::RunCommands</name>
    <message>
        <source>Restart</source>
        <translation>重新运行</translation>
    </message>
    <message>
        <source>Pin this run beside the next</source>
        <translation>固定本次运行以便对比</translation>
    </message>
    <message>
        <source>Pinned. Change something and run again to compare.</source>
        <translation>已固定。改动参数后再运行一次即可对比。</translation>
    </message>
    <message>
        <source>Follow live</source>
        <translation>跟随实时</translation>
    </message>
    <message>
        <source>Replay from the start</source>
        <translation>从头回放</translation>
    </message>
    <message>
        <source>Replay speed</source>
        <translation>回放速度</translation>
    </message>
    <message>
        <source>Replays what is in view, or selected, at this speed</source>
        <translation>以此速度回放可见或选中的范围</translation>
    </message>
    <message>
        <source>Slower</source>
        <translation>减速</translation>
    </message>
    <message>
        <source>Faster</source>
        <translation>加速</translation>
    </message>
    <message>
        <source>Next finding</source>
        <translation>下一条诊断</translation>
    </message>
    <message>
        <source>Previous finding</source>
        <translation>上一条诊断</translation>
    </message>
    <message>
        <source>Next event</source>
        <translation>下一个事件</translation>
    </message>
    <message>
        <source>Previous event</source>
        <translation>上一个事件</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>Pause view</source>
        <translation>暂停画面</translation>
    </message>
    <message>
        <source>Resume view</source>
        <translation>恢复画面</translation>
    </message>
    <message>
        <source>Speed %1×</source>
        <translation>速度 %1×</translation>
    </message>
    <message>
        <source>Leave the replay</source>
        <translation>退出回放</translation>
    </message>
    <message>
        <source>There are no more events that way.</source>
        <translation>这个方向上没有更多事件了。</translation>
    </message>
    <message>
        <source>Try to break it</source>
        <translation>试着攻破它</translation>
    </message>
    <message>
        <source>Clock</source>
        <translation>时钟</translation>
    </message>
    <message>
        <source>Fast-forward runs real Redis on a virtual clock: many times faster, and the same every time</source>
        <translation>快进会让真实的 Redis 按虚拟时钟运行：快得多，而且每次结果都相同</translation>
    </message>
    <message>
        <source>Real time</source>
        <translation>真实时间</translation>
    </message>
    <message>
        <source>Fast-forward</source>
        <translation>快进</translation>
    </message>
</context>
<context>
    <name>cachestorm::ScenarioDocument</name>
    <message>
        <source>Untitled scenario</source>
        <translation>未命名场景</translation>
    </message>
    <message>
        <source>With the fix</source>
        <translation>修复后</translation>
    </message>
</context>
<context>
    <name>cachestorm::ScenarioSaver</name>
    <message>
        <source>Save the scenario</source>
        <translation>保存场景</translation>
    </message>
    <message>
        <source>Save the scenario as played</source>
        <translation>保存场景及手动操作</translation>
    </message>
    <message>
        <source>Save your changes to “%1”?</source>
        <translation>要保存对“%1”的修改吗？</translation>
    </message>
    <message>
        <source>Unsaved changes</source>
        <translation>有未保存的修改</translation>
    </message>
    <message>
        <source>The file has changed</source>
        <translation>文件已被修改</translation>
    </message>
    <message>
        <source>Another program has changed %1. Overwriting it loses those changes, and reloading it loses yours.</source>
        <translation>其他程序修改了 %1。覆盖会丢失那些修改，重新加载则会丢失你的修改。</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Overwrite</source>
        <translation>覆盖</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Scenarios</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>A lesson&apos;s buttons and slides use its own settings. To run it with yours, cancel and press Ctrl+R in the lab.</source>
        <translation>课程的按钮和幻灯片用的是课程自己的设置。想用你改过的设置运行，请取消，然后在实验室里按 Ctrl+R。</translation>
    </message>
</context>
<context>
    <name>cachestorm::ScenarioTextDialog</name>
    <message>
        <source>Edit the scenario</source>
        <translation>编辑场景</translation>
    </message>
    <message>
        <source>Apply your changes to the scenario?</source>
        <translation>要把你的修改应用到场景吗？</translation>
    </message>
</context>
<context>
    <name>cachestorm::ScenarioWatcher</name>
    <message>
        <source>Another program changed %1. Saving will ask what to keep.</source>
        <translation>其他程序修改了 %1。保存时会询问保留哪一份。</translation>
    </message>
</context>
<context>
    <name>cachestorm::SequenceBuilder</name>
    <message>
        <source>writer</source>
        <translation>写请求</translation>
    </message>
    <message>
        <source>another request</source>
        <translation>其他请求</translation>
    </message>
    <message>
        <source>the lock</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>%1 between GET and DEL</source>
        <translation>GET 与 DEL 之间隔了 %1</translation>
    </message>
    <message>
        <source>The GET was %1 ago, and the lock has changed hands since.</source>
        <translation>GET 是 %1 之前的事，这期间锁已易主。</translation>
    </message>
</context>
<context>
    <name>cachestorm::SequencePainter</name>
    <message>
        <source>DB</source>
        <translation>库</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>owner and TTL</source>
        <translation>持有者与剩余时间</translation>
    </message>
    <message>
        <source>↑ %1 more</source>
        <translation>↑ 还有 %1 步</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>还剩 %1</translation>
    </message>
    <message>
        <source>no TTL</source>
        <translation>无 TTL</translation>
    </message>
    <message>
        <source>free</source>
        <translation>空闲</translation>
    </message>
</context>
<context>
    <name>cachestorm::SequenceView</name>
    <message>
        <source>‹ Back</source>
        <translation>‹ 上一步</translation>
    </message>
    <message>
        <source>Next step ›</source>
        <translation>下一步 ›</translation>
    </message>
    <message>
        <source>Sequence diagram</source>
        <translation>时序图</translation>
    </message>
    <message>
        <source>Choose a finding to see, step by step, who sent which command and what came of it.</source>
        <translation>选择一条诊断，即可逐步查看谁发了哪条命令、结果如何。</translation>
    </message>
</context>
<context>
    <name>cachestorm::ServicePage</name>
    <message>
        <source>The service file</source>
        <translation>服务文件</translation>
    </message>
    <message>
        <source>A service file says how to start your program and how to ask it for a row. Open one, or make a new one in your project&apos;s folder. What you type here is saved at once.</source>
        <translation>服务文件写明如何启动你的程序、如何向它请求一行数据。请打开一个，或在你的项目文件夹里新建一个。在这里输入的内容会立即保存。</translation>
    </message>
    <message>
        <source>Open a service file…</source>
        <translation>打开服务文件……</translation>
    </message>
    <message>
        <source>Open a service file</source>
        <translation>打开服务文件</translation>
    </message>
    <message>
        <source>Service files</source>
        <translation>服务文件</translation>
    </message>
    <message>
        <source>New…</source>
        <translation>新建……</translation>
    </message>
    <message>
        <source>New service file</source>
        <translation>新建服务文件</translation>
    </message>
    <message>
        <source>Test the connection</source>
        <translation>测试连接</translation>
    </message>
    <message>
        <source>Run the check</source>
        <translation>运行检查</translation>
    </message>
    <message>
        <source>Storm its hot key</source>
        <translation>对它的热点键发起风暴</translation>
    </message>
    <message>
        <source>Run the open scenario on it</source>
        <translation>在它上面运行当前场景</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Start the program yourself, with Redis on port %1.</source>
        <translation>请自行启动程序，并让它连接端口 %1 上的 Redis。</translation>
    </message>
    <message>
        <source>These buttons run this command in %1:</source>
        <translation>下面的按钮会在 %1 中运行这条命令：</translation>
    </message>
    <message>
        <source>Your service</source>
        <translation>你的服务</translation>
    </message>
</context>
<context>
    <name>cachestorm::ServiceState</name>
    <message>
        <source>The service file was changed elsewhere, and has been read again.</source>
        <translation>服务文件在别处被修改过，已重新读取。</translation>
    </message>
</context>
<context>
    <name>cachestorm::Session</name>
    <message>
        <source>The change applies from the next run on.</source>
        <translation>改动从下次运行起生效。</translation>
    </message>
    <message>
        <source>Saving %1…</source>
        <translation>正在保存 %1…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Reloaded %1, which another program changed</source>
        <translation>%1 已被其他程序修改，现已重新加载</translation>
    </message>
</context>
<context>
    <name>cachestorm::SettingRow</name>
    <message>
        <source>differs by variant</source>
        <translation>因方案而异</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>With the other settings it has no effect.</source>
        <translation>在当前的其他参数下不起作用。</translation>
    </message>
</context>
<context>
    <name>cachestorm::SettingsPanel</name>
    <message>
        <source>No setting matches.</source>
        <translation>没有匹配的参数。</translation>
    </message>
    <message>
        <source>Search the settings</source>
        <translation>搜索参数</translation>
    </message>
    <message>
        <source>↻ restarts the storm</source>
        <translation>↻ 改动会触发重新运行</translation>
    </message>
    <message>
        <source>Fewer settings</source>
        <translation>收起参数</translation>
    </message>
    <message>
        <source>All settings…</source>
        <translation>全部参数…</translation>
    </message>
</context>
<context>
    <name>cachestorm::StagePage</name>
    <message>
        <source>Back to the lesson</source>
        <translation>回到课程</translation>
    </message>
</context>
<context>
    <name>cachestorm::StatusLine</name>
    <message>
        <source>Replay at %1</source>
        <translation>回放至 %1</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>Preparing…</source>
        <translation>正在准备…</translation>
    </message>
    <message>
        <source>Running: %1 of %2</source>
        <translation>运行中：%1 / %2</translation>
    </message>
    <message>
        <source>View paused; the storm goes on</source>
        <translation>画面已暂停，运行仍在继续</translation>
    </message>
    <message>
        <source>Stopping…</source>
        <translation>正在停止…</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>A recording of %1</source>
        <translation>运行记录，时长 %1</translation>
    </message>
    <message>
        <source>Stopped after %1</source>
        <translation>运行 %1 后停止</translation>
    </message>
    <message>
        <source>Finished in %1</source>
        <translation>已完成，用时 %1</translation>
    </message>
    <message>
        <source>Finished in %1; an expectation was missed</source>
        <translation>已完成，用时 %1；有预期未满足</translation>
    </message>
    <message>
        <source>Armed: “%1” waits for a request to reach its step</source>
        <translation>待触发：“%1”在等请求走到对应步骤</translation>
    </message>
    <message>
        <source>Armed: “%1” waits for the lock&apos;s next holder</source>
        <translation>待触发：“%1”在等下一个持锁者</translation>
    </message>
    <message>
        <source>Private servers</source>
        <translation>私有服务器</translation>
    </message>
    <message>
        <source>Your own Redis</source>
        <translation>你自己的 Redis</translation>
    </message>
    <message>
        <source>%1 (private)</source>
        <translation>%1（私有）</translation>
    </message>
    <message>
        <source>%1 (shared)</source>
        <translation>%1（共用）</translation>
    </message>
    <message>
        <source>lag %1 ms</source>
        <translation>滞后 %1 ms</translation>
    </message>
    <message>
        <source>Finished in %1; an event never fired</source>
        <translation>已完成，用时 %1；有事件没有触发</translation>
    </message>
    <message>
        <source>virtual clock</source>
        <translation>虚拟时钟</translation>
    </message>
</context>
<context>
    <name>cachestorm::StepList</name>
    <message>
        <source>Steps of the request</source>
        <translation>请求的步骤</translation>
    </message>
    <message>
        <source>Steps left out: %1</source>
        <translation>省略了 %1 个步骤</translation>
    </message>
    <message>
        <source>no end</source>
        <translation>未结束</translation>
    </message>
    <message>
        <source>With GET, Redis replies with the value that was replaced.</source>
        <translation>带 GET 选项时，Redis 返回被替换掉的旧值。</translation>
    </message>
</context>
<context>
    <name>cachestorm::StormPage</name>
    <message>
        <source>Settings</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>About this log</source>
        <translation>关于此日志</translation>
    </message>
</context>
<context>
    <name>cachestorm::StudyChart</name>
    <message>
        <source>Each line is a condition, through the medians of its runs.</source>
        <translation>每条线是一种工况，连接其各次运行的中位数。</translation>
    </message>
    <message>
        <source>The shade is the highest value in any condition.</source>
        <translation>颜色深浅表示各工况中的最大值。</translation>
    </message>
    <message>
        <source>The outline holds the cells that passed.</source>
        <translation>轮廓内是通过的组合。</translation>
    </message>
    <message>
        <source>Only the marked cells were run; between them, shade and outline follow the nearest.</source>
        <translation>只有带标记的组合实际运行过；其余位置的颜色和轮廓取自最近的组合。</translation>
    </message>
    <message>
        <source>Where cells differ only in other settings, the best is shown.</source>
        <translation>仅其他参数不同的组合，显示其中最好的一个。</translation>
    </message>
    <message>
        <source>limit: %1</source>
        <translation>约束：%1</translation>
    </message>
    <message>
        <source>recommended</source>
        <translation>推荐</translation>
    </message>
</context>
<context>
    <name>cachestorm::StudyView</name>
    <message>
        <source>Results of the search</source>
        <translation>搜索结果</translation>
    </message>
    <message>
        <source>%1 (runs: %2, loads: %3)</source>
        <translation>%1（运行 %2 次，回源 %3 次）</translation>
    </message>
    <message>
        <source>Click or press Enter to watch it as a storm.</source>
        <translation>点击或按回车，在时间线上观看它的运行。</translation>
    </message>
    <message>
        <source>Which settings are safe?</source>
        <translation>哪些参数是安全的？</translation>
    </message>
    <message>
        <source>Describe your system and its limits, then press Search. Storms run on real Redis with a virtual clock, each beginning as the hot key expires, and the settings that hold are outlined here.</source>
        <translation>填写你的系统和限制条件，然后点击“搜索”。每次风暴都从热点键过期开始，在真实的 Redis 和虚拟时钟上运行；经得住考验的设置会在这里圈出。</translation>
    </message>
</context>
<context>
    <name>cachestorm::TimelineView</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
</context>
<context>
    <name>cachestorm::TuneForm</name>
    <message>
        <source>Your system</source>
        <translation>你的系统</translation>
    </message>
    <message>
        <source>Query time, p50</source>
        <translation>查询耗时 p50</translation>
    </message>
    <message>
        <source>Half of the queries take less.</source>
        <translation>一半的查询比这更快。</translation>
    </message>
    <message>
        <source>Query time, p99</source>
        <translation>查询耗时 p99</translation>
    </message>
    <message>
        <source>99 in 100 queries take less. Every setting is also tried with queries this slow.</source>
        <translation>99% 的查询比这更快。每组参数也会用这么慢的查询来检验。</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>约束</translation>
    </message>
    <message>
        <source>Never two holders at once</source>
        <translation>不允许多个线程同时持锁</translation>
    </message>
    <message>
        <source>They must also hold when</source>
        <translation>以下情况也必须满足</translation>
    </message>
    <message>
        <source>Queries slow down to</source>
        <translation>查询变慢到</translation>
    </message>
    <message>
        <source>Every query takes this long.</source>
        <translation>每个查询都耗时这么久。</translation>
    </message>
    <message>
        <source>The holder pauses for</source>
        <translation>持锁者停顿</translation>
    </message>
    <message>
        <source>Its node stands still with the watchdog, as in a garbage collection.</source>
        <translation>它的节点连同看门狗一起停住，就像一次 GC。</translation>
    </message>
    <message>
        <source>The holder crashes</source>
        <translation>持锁者宕机</translation>
    </message>
    <message>
        <source>Its node dies just after it gets the lock.</source>
        <translation>它的节点刚拿到锁就宕掉。</translation>
    </message>
    <message>
        <source>Settings to vary</source>
        <translation>要调整的参数</translation>
    </message>
    <message>
        <source>Search for at most</source>
        <translation>最长搜索时间</translation>
    </message>
    <message>
        <source>More time gives sharper edges.</source>
        <translation>时间越长，边界越精确。</translation>
    </message>
    <message>
        <source>%1, from</source>
        <translation>%1 下限</translation>
    </message>
    <message>
        <source>%1, to</source>
        <translation>%1 上限</translation>
    </message>
    <message>
        <source>The search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Recommend</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>The safest point</source>
        <translation>最稳妥的取值</translation>
    </message>
    <message>
        <source>Least: %1</source>
        <translation>最小：%1</translation>
    </message>
    <message>
        <source>The safest point lies furthest from any miss. Otherwise the safe point with the least of a metric is taken.</source>
        <translation>最稳妥的取值离所有未达标的取值最远。也可以改选某项指标最小的安全取值。</translation>
    </message>
    <message>
        <source>Add another setting…</source>
        <translation>添加其他设置……</translation>
    </message>
</context>
<context>
    <name>cachestorm::TunePage</name>
    <message>
        <source>Metric</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>Settings on the axes</source>
        <translation>坐标轴上的参数</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>Data</source>
        <translation>数据</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>Vector picture</source>
        <translation>矢量图</translation>
    </message>
    <message>
        <source>Tuned scenario</source>
        <translation>调优后的场景</translation>
    </message>
    <message>
        <source>Spring Boot settings</source>
        <translation>Spring Boot 配置</translation>
    </message>
    <message>
        <source>Export the search</source>
        <translation>导出搜索结果</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>Watch the best</source>
        <translation>观看最佳组合</translation>
    </message>
    <message>
        <source>Start from: %1</source>
        <translation>基于：%1</translation>
    </message>
    <message>
        <source>The variant of the open scenario to start from</source>
        <translation>以当前场景的哪个方案为起点</translation>
    </message>
</context>
<context>
    <name>cachestorm::VariantChooser</name>
    <message>
        <source>Whose settings are edited</source>
        <translation>要编辑哪个方案的参数</translation>
    </message>
    <message>
        <source>Variants</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>All variants</source>
        <translation>全部方案</translation>
    </message>
    <message>
        <source>Add a variant</source>
        <translation>添加方案</translation>
    </message>
    <message>
        <source>Copy “%1”</source>
        <translation>复制“%1”</translation>
    </message>
    <message>
        <source>Rename “%1”…</source>
        <translation>重命名“%1”…</translation>
    </message>
    <message>
        <source>Remove “%1”</source>
        <translation>删除“%1”</translation>
    </message>
    <message>
        <source>Rename the variant</source>
        <translation>重命名方案</translation>
    </message>
    <message>
        <source>Its name from the next run on:</source>
        <translation>新名称（下次运行起生效）：</translation>
    </message>
</context>
<context>
    <name>cachestorm::ViewCommands</name>
    <message>
        <source>Clear the selection</source>
        <translation>清除选区</translation>
    </message>
    <message>
        <source>Tracks</source>
        <translation>轨道</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Pan left</source>
        <translation>左移</translation>
    </message>
    <message>
        <source>Pan right</source>
        <translation>右移</translation>
    </message>
    <message>
        <source>Fit the whole run</source>
        <translation>显示整次运行</translation>
    </message>
    <message>
        <source>Zoom to the selection</source>
        <translation>缩放到选区</translation>
    </message>
    <message>
        <source>Those with something to show</source>
        <translation>只显示有内容的</translation>
    </message>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Lock</source>
        <translation>锁</translation>
    </message>
    <message>
        <source>Watchdog</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>Stale reads</source>
        <translation>读到旧值</translation>
    </message>
    <message>
        <source>Breaker</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>Servers</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>Side panel</source>
        <translation>侧边面板</translation>
    </message>
    <message>
        <source>Bottom panel</source>
        <translation>底部面板</translation>
    </message>
    <message>
        <source>All metrics</source>
        <translation>全部指标</translation>
    </message>
    <message>
        <source>Find a setting…</source>
        <translation>查找参数…</translation>
    </message>
    <message>
        <source>Light theme</source>
        <translation>浅色主题</translation>
    </message>
    <message>
        <source>Presenter mode</source>
        <translation>演示模式</translation>
    </message>
    <message>
        <source>Enlarge the bottom tabs</source>
        <translation>放大底部标签页</translation>
    </message>
    <message>
        <source>Enlarge</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Shrink</source>
        <translation>还原</translation>
    </message>
</context>
<context>
    <name>cachestorm::Waterfall</name>
    <message>
        <source>Requests</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Refresh · node %1</source>
        <translation>刷新 · 节点 %1</translation>
    </message>
    <message>
        <source>#%1 rebuild</source>
        <translation>#%1 重建</translation>
    </message>
    <message>
        <source>#%1 · node %2</source>
        <translation>#%1 · 节点 %2</translation>
    </message>
    <message>
        <source>Began at %1 s</source>
        <translation>开始于 %1 s</translation>
    </message>
    <message>
        <source>Writer</source>
        <translation>写入方</translation>
    </message>
</context>
<context>
    <name>cachestorm::Workspace</name>
    <message>
        <source>Storm</source>
        <translation>风暴</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Run</source>
        <translation>运行(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Inject</source>
        <translation>注入(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>时间线(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Load another host?</source>
        <translation>要向其他主机施加负载吗？</translation>
    </message>
    <message>
        <source>Run the storm</source>
        <translation>开始运行</translation>
    </message>
    <message>
        <source>&amp;Lessons</source>
        <translation>课程(&amp;L)</translation>
    </message>
</context>
</TS>
