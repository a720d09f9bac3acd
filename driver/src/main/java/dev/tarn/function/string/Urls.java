package dev.tarn.function.string;

import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.function.Attempts;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import dev.tarn.function.regex.RegularExpressions;
import dev.tarn.spi.InterruptibleText;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that read and write the parts of URLs. */
public final class Urls {
  private Urls() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "url_encode(str)",
        "The string encoded as a value of an HTML form.",
        call ->
            call.takes(STRING)
                .returns(STRING)
                .java(
                    arguments -> URLEncoder.encode(arguments.asString(0), StandardCharsets.UTF_8)));
    functions.scalar(
        "url_decode(str)", "The string that url_encode would encode as this one.", Urls::decode);
    functions.scalar(
        "try_url_decode(str)",
        "Like url_decode, but NULL for a malformed string.",
        call -> Attempts.orNull(decode(call)));
    functions.scalar(
        "parse_url(url, partToExtract[, key])",
        "A URL's HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO, or one value of its query.",
        call -> parse(call, call.ansi()));
    functions.scalar(
        "try_parse_url(url, partToExtract[, key])",
        "Like parse_url, but NULL for a malformed URL.",
        call -> parse(call, false));
  }

  private static RexNode decode(Call call) {
    return call.takes(STRING)
        .returns(STRING)
        .java(
            arguments -> {
              try {
                return URLDecoder.decode(arguments.asString(0), StandardCharsets.UTF_8);
              } catch (IllegalArgumentException malformed) {
                throw Condition.CANNOT_DECODE_URL.error(
                    "In "
                        + Quoting.string(arguments.asString(0))
                        + ", a % is not followed by two hexadecimal digits. Use `try_url_decode` to have NULL instead.");
              }
            });
  }

  private static RexNode parse(Call call, boolean failIfMalformed) {
    Function<String, Pattern> keys = RegularExpressions.compiler(call.name());
    return call.takes(STRING)
        .returns(STRING)
        .java(
            arguments -> {
              if (arguments.size() > 2 && !arguments.asString(1).equals("QUERY")) {
                return null;
              }
              URI url = toUri(arguments.asString(0), failIfMalformed);
              String part = url == null ? null : part(url, arguments.asString(1));
              if (part == null || arguments.size() == 2) {
                return part;
              }
              // Spark reads the key as a regular expression.
              Matcher parameter =
                  keys.apply("(&|^)" + arguments.asString(2) + "=([^&]*)")
                      .matcher(new InterruptibleText(part));
              return parameter.find() ? parameter.group(2) : null;
            });
  }

  private static @Nullable URI toUri(String text, boolean failIfMalformed) {
    try {
      return new URI(text);
    } catch (URISyntaxException malformed) {
      if (failIfMalformed) {
        throw Condition.INVALID_URL.error(
            Quoting.string(text) + " is not a URL. Use `try_parse_url` to have NULL instead.");
      }
      return null;
    }
  }

  private static @Nullable String part(URI url, String name) {
    return switch (name) {
      case "HOST" -> url.getHost();
      case "PATH" -> url.getRawPath();
      case "QUERY" -> url.getRawQuery();
      case "REF" -> url.getRawFragment();
      case "PROTOCOL" -> url.getScheme();
      case "FILE" ->
          url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
      case "AUTHORITY" -> url.getRawAuthority();
      case "USERINFO" -> url.getRawUserInfo();
      default -> null;
    };
  }
}
