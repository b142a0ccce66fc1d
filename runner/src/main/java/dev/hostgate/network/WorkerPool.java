package dev.hostgate.network;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Threads for work that may block. They start as needed, and work that comes too late is dropped.
 */
final class WorkerPool extends ThreadPoolExecutor {
  WorkerPool(String name, int threads) {
    super(
        threads,
        threads,
        1,
        TimeUnit.SECONDS,
        new LinkedBlockingQueue<>(),
        new ThreadFactoryBuilder().setNameFormat(name).setDaemon(true).build(),
        new ThreadPoolExecutor.DiscardPolicy());
    allowCoreThreadTimeOut(true);
  }
}
