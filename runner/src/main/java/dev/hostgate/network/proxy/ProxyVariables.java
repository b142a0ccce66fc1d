package dev.hostgate.network.proxy;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The variables by which programs find a proxy. */
public final class ProxyVariables {
  private static final List<String> NAMES = List.of("http_proxy", "https_proxy", "all_proxy");

  private ProxyVariables() {}

  /**
   * Returns variables that send to hostgate's proxy only the clients that would have used the
   * company's proxy.
   */
  public static Map<String, String> replacingCompanyProxy(
      Map<String, String> environment, int port) {
    Map<String, String> variables = all(port);
    variables.keySet().removeIf(name -> environment.getOrDefault(name, "").isBlank());
    return variables;
  }

  /**
   * Returns variables that send every client that reads them to hostgate's proxy.
   *
   * @param ownLoopback whether the sandbox has its own loopback, to which clients then connect
   *     directly
   */
  public static Map<String, String> forAllClients(int port, boolean ownLoopback) {
    Map<String, String> variables = all(port);
    String direct = ownLoopback ? "localhost,.localhost,127.0.0.1,127.0.0.0/8,0.0.0.0,::1" : "";
    variables.putAll(Map.of("no_proxy", direct, "NO_PROXY", direct, "NODE_USE_ENV_PROXY", "1"));
    return variables;
  }

  private static Map<String, String> all(int port) {
    Map<String, String> variables = new TreeMap<>();
    for (String name : NAMES) {
      variables.put(name, "http://127.0.0.1:" + port);
      variables.put(Ascii.toUpperCase(name), "http://127.0.0.1:" + port);
    }
    return variables;
  }
}
