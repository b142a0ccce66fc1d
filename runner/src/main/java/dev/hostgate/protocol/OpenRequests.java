package dev.hostgate.protocol;

import com.google.common.base.Strings;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The requests to open sockets that the launcher has not answered yet. It is thread-safe. */
final class OpenRequests {
  private record Request(
      List<SocketToOpen> sockets, CompletableFuture<List<SocketToOpen.Result>> results) {}

  private final Map<Integer, Request> requests = new ConcurrentHashMap<>();
  private final AtomicInteger serial = new AtomicInteger();

  /** Registers a request, and returns the id that the launcher's answer will have. */
  int add(List<SocketToOpen> sockets, CompletableFuture<List<SocketToOpen.Result>> results) {
    int id = serial.incrementAndGet();
    requests.put(id, new Request(sockets, results));
    return id;
  }

  /** Completes the request that an {@link MessageType#OPENED} answers. */
  void complete(Message opened) throws ProtocolException {
    Request request = requests.get(opened.number(0));
    List<String> faults = opened.texts(1);
    if (request == null || faults.size() != request.sockets().size()) {
      throw new ProtocolException("the launcher opened what was not asked for");
    }
    Iterator<Integer> descriptors = opened.descriptors().iterator();
    List<SocketToOpen.Result> results = new ArrayList<>();
    for (SocketToOpen socket : request.sockets()) {
      String fault = faults.get(results.size());
      boolean passed = fault.isEmpty() && socket.kind() != SocketToOpen.Kind.ROUTE;
      if (passed && !descriptors.hasNext()) {
        throw new ProtocolException("the launcher did not pass what it opened");
      }
      results.add(
          new SocketToOpen.Result(
              passed ? descriptors.next() : -1, Strings.emptyToNull(fault), opened.flag(2)));
    }
    requests.remove(opened.number(0));
    request.results().complete(results);
  }

  void fail(int id, String why) {
    Request request = requests.remove(id);
    if (request != null) {
      SocketToOpen.Result failure = new SocketToOpen.Result(-1, why, false);
      request.results().complete(Collections.nCopies(request.sockets().size(), failure));
    }
  }

  void failAll(String why) {
    for (int id : requests.keySet()) {
      fail(id, why);
    }
  }
}
