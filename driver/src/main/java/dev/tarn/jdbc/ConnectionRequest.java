package dev.tarn.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.jdbc.remote.Protocol;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A URL and its properties, taken apart.
 *
 * @param target what lies between the prefix and the question mark
 * @param properties those given beside the URL, overridden by those in it
 */
record ConnectionRequest(String target, Map<String, String> properties) {
  static final String PREFIX = "jdbc:tarn:";

  private static final Pattern THROWAWAY = Pattern.compile("(?is)(?:mem|:?memory):(.*)");

  /** A host and a port, as other drivers take them. One letter before a colon is a drive. */
  private static final Pattern ADDRESS = Pattern.compile("(?s)[^/\\\\]{2,}:\\d+([/;:].*)?");

  static ConnectionRequest parse(String url, @Nullable Properties given) {
    Map<String, String> properties = new HashMap<>();
    if (given != null) {
      given.stringPropertyNames().forEach(key -> properties.put(key, given.getProperty(key)));
      given.forEach((key, value) -> properties.put(key.toString(), value.toString()));
    }
    String[] parts = url.substring(PREFIX.length()).split("\\?", 2);
    for (String pair : parts.length == 1 ? new String[0] : parts[1].split("&")) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        properties.put(decode(pair.substring(0, equals)), decode(pair.substring(equals + 1)));
      } else if (!pair.isEmpty()) {
        throw invalid("Write each property as key=value, and join them with &.");
      }
    }
    return new ConnectionRequest(parts[0], properties);
  }

  boolean isRemote() {
    return target.startsWith("//");
  }

  /** Returns the name, which may be empty, if the URL is that of a throwaway warehouse. */
  Optional<String> throwawayName() {
    Matcher name = THROWAWAY.matcher(target);
    if (!name.matches()) {
      return Optional.empty();
    } else if (name.group(1).contains(";")) {
      throw invalid("Write properties after a question mark, and join them with &.");
    }
    return Optional.of(name.group(1));
  }

  /** Returns the URL without its properties, which may be secret. */
  String publicUrl() {
    return PREFIX + target;
  }

  String get(DriverProperty property) {
    return properties.getOrDefault(property.key(), property.defaultValue());
  }

  boolean isOn(DriverProperty property) {
    String value = get(property).toLowerCase(Locale.ROOT);
    if (!property.choices().contains(value)) {
      throw Condition.INVALID_CONF_VALUE.error(
          "The property "
              + Quoting.name(property.key())
              + " takes true or false, not "
              + Quoting.string(value)
              + ".");
    }
    return Boolean.parseBoolean(value);
  }

  /** Returns the properties that are not the driver's own. */
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>(properties);
    Arrays.stream(DriverProperty.values()).map(DriverProperty::key).forEach(settings::remove);
    return settings;
  }

  @Nullable Path warehouse() {
    try {
      if (target.matches("file:(?!//(?!/|localhost/)).*")) {
        return Path.of(decode(target.replaceFirst("^file:(//(localhost)?(?=/))?", "")));
      } else if (target.matches("[A-Za-z][A-Za-z0-9+.-]+://.*")) {
        throw invalid("A warehouse is a local folder. For a server, write jdbc:tarn://HOST:PORT.");
      } else if (ADDRESS.matcher(target).matches()) {
        throw invalid(
            "For a server, write jdbc:tarn://HOST:PORT, with both slashes. For a folder of this name, start it with ./");
      } else if (target.matches("(?s)~([/\\\\].*)?")) {
        throw invalid("Only a shell knows ~. Write the home folder's path.");
      }
      return target.isEmpty() ? null : Path.of(target);
    } catch (IllegalArgumentException e) {
      throw invalid("Its path is not one that this system can name.");
    }
  }

  /** Returns where the server listens. */
  URI server() {
    String authority = target.substring(2).split("/", 2)[0];
    Matcher parts =
        Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?").matcher(authority);
    if (!parts.matches() || (parts.group(2) != null && Integer.parseInt(parts.group(2)) > 0xffff)) {
      throw invalid(
          "Write jdbc:tarn://HOST[:PORT][/DATABASE] for a server, or jdbc:tarn:PATH for a folder.");
    }
    int port = parts.group(2) == null ? Protocol.DEFAULT_PORT : Integer.parseInt(parts.group(2));
    return URI.create(
        (isOn(DriverProperty.SSL) ? "https://" : "http://") + parts.group(1) + ":" + port);
  }

  Optional<String> database() {
    int slash = isRemote() ? target.indexOf('/', 2) : -1;
    return slash < 0 || slash == target.length() - 1
        ? Optional.empty()
        : Optional.of(decode(target.substring(slash + 1)));
  }

  /** A plus sign stays as it is, since zones such as +02:00 are commoner here than spaces. */
  private static String decode(String text) {
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }

  private static TarnException invalid(String advice) {
    return Condition.CONNECTION_FAILED.error("The URL is not valid. " + advice);
  }
}
