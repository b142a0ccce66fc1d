package dev.hostgate.tool.ssh;

import dev.hostgate.tool.support.QuotedWords;
import java.util.Set;

/** The settings of ssh_config, in lower case. */
public final class SshKeywords {
  /** The keywords that bear on where ssh connects or what it runs here. */
  static final Set<String> RELEVANT =
      QuotedWords.setOf(
          """
          hostname port user tag proxyjump proxycommand localcommand permitlocalcommand
          knownhostscommand canonicalizehostname canonicaldomains canonicalizemaxdots
          canonicalizefallbacklocal localforward remoteforward clearallforwardings ignoreunknown
          """);

  /** The others, up to OpenSSH 10, with those that are obsolete or that vendors add. */
  private static final Set<String> OTHERS =
      QuotedWords.setOf(
          """
          addkeystoagent addressfamily afstokenpassing applemultipath batchmode bindaddress
          bindinterface canonicalizepermittedcnames casignaturealgorithms certificatefile
          challengeresponseauthentication channeltimeout checkhostip cipher ciphers compression
          compressionlevel connectionattempts connecttimeout controlmaster controlpath
          controlpersist dsaauthentication dynamicforward enableescapecommandline enablesshkeysign
          escapechar exitonforwardfailure fallbacktorsh fingerprinthash forkafterauthentication
          forwardagent forwardx11 forwardx11timeout forwardx11trusted gatewayports
          globalknownhostsfile globalknownhostsfile2 gssapiauthentication gssapiclientidentity
          gssapidelegatecredentials gssapikexalgorithms gssapikeyexchange gssapirenewalforcesrekey
          gssapiserveridentity gssapitrustdns hashknownhosts hostbasedacceptedalgorithms
          hostbasedauthentication hostbasedkeytypes hostkeyalgorithms hostkeyalias identitiesonly
          identityagent identityfile identityfile2 ipqos kbdinteractiveauthentication
          kbdinteractivedevices keepalive kerberosauthentication kerberostgtpassing kexalgorithms
          loglevel logverbose macs nohostauthenticationforlocalhost numberofpasswordprompts
          obscurekeystroketiming passwordauthentication permitremoteopen pkcs11provider
          preferredauthentications protocol protocolkeepalives proxyusefdpass
          pubkeyacceptedalgorithms pubkeyacceptedkeytypes pubkeyauthentication refuseconnection
          rekeylimit remotecommand requesttty requiredrsasize revokedhostkeys rhostsauthentication
          rhostsrsaauthentication rsaauthentication securitykeyprovider sendenv
          serveralivecountmax serveraliveinterval sessiontype setenv setuptimeout
          skeyauthentication smartcarddevice stdinnull streamlocalbindmask streamlocalbindunlink
          stricthostkeychecking syslogfacility tcpkeepalive tisauthentication tunnel tunneldevice
          updatehostkeys useblacklistedkeys usekeychain useprivilegedport userknownhostsfile
          userknownhostsfile2 useroaming usersh verifyhostkeydns versionaddendum visualhostkey
          warnweakcrypto xauthlocation
          """);

  private SshKeywords() {}

  public static boolean isKnown(String keyword) {
    return OTHERS.contains(keyword) || RELEVANT.contains(keyword);
  }
}
