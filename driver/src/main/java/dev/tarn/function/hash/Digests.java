package dev.tarn.function.hash;

import static dev.tarn.api.SimpleType.BIGINT;
import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.INT;
import static dev.tarn.api.SimpleType.STRING;

import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.function.Declarations;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Standard digests and checksums of bytes. */
public final class Digests {
  private static final Pattern MAC_ALGORITHM = Pattern.compile("MD5|SHA-?(1|224|256|384|512)");

  private Digests() {}

  public static void declare(Declarations functions) {
    functions.scalar(
        "md5(expr)",
        "The MD5 digest, in hexadecimal.",
        call ->
            call.takes(BINARY)
                .returns(STRING)
                .sql("md5($0)")
                .java(arguments -> digest("MD5", arguments.asBytes(0))));
    functions
        .scalar(
            "sha1(expr)",
            "The SHA-1 digest, in hexadecimal.",
            call ->
                call.takes(BINARY)
                    .returns(STRING)
                    .sql("sha1($0)")
                    .java(arguments -> digest("SHA-1", arguments.asBytes(0))))
        .alias("sha");
    functions.scalar(
        "sha2(expr, bitLength)",
        "The SHA-2 digest of 224, 256, 384 or 512 bits, in hexadecimal. 0 means 256.",
        call ->
            call.takes(BINARY, INT)
                .returns(STRING)
                .sql("CASE WHEN $1 IN (0, 256) THEN sha256($0) ELSE $java END")
                .java(
                    arguments ->
                        switch (arguments.asInt(1)) {
                          case 0, 256 -> digest("SHA-256", arguments.asBytes(0));
                          case 224, 384, 512 ->
                              digest("SHA-" + arguments.asInt(1), arguments.asBytes(0));
                          default -> null;
                        }));
    functions.scalar(
        "crc32(expr)",
        "The CRC-32 checksum.",
        call ->
            call.takes(BINARY)
                .returns(BIGINT)
                .java(
                    arguments -> {
                      CRC32 checksum = new CRC32();
                      checksum.update(arguments.asBytes(0));
                      return checksum.getValue();
                    }));
    functions.scalar(
        "hmac(key, message, algorithm = 'SHA-256')",
        "The keyed hash of a message, as bytes.",
        call ->
            call.takes(BINARY, BINARY, STRING)
                .returns(BINARY)
                .java(
                    arguments ->
                        mac(arguments.asBytes(0), arguments.asBytes(1), arguments.asString(2))));
  }

  private static String digest(String algorithm, byte[] bytes) {
    try {
      return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (GeneralSecurityException missing) {
      throw unavailable(algorithm);
    }
  }

  private static byte[] mac(byte[] key, byte[] message, String algorithm) {
    String name = algorithm.toUpperCase(Locale.ROOT);
    if (!MAC_ALGORITHM.matcher(name).matches()) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "`hmac` has no algorithm "
              + Quoting.string(algorithm)
              + ". Use SHA-224, SHA-256, SHA-384, SHA-512, SHA-1 or MD5.");
    } else if (key.length == 0) {
      throw Condition.INVALID_PARAMETER_VALUE.error("The key of `hmac` cannot be empty.");
    }
    try {
      Mac mac = Mac.getInstance("Hmac" + name.replace("-", ""));
      mac.init(new SecretKeySpec(key, mac.getAlgorithm()));
      return mac.doFinal(message);
    } catch (GeneralSecurityException missing) {
      throw unavailable(name);
    }
  }

  private static TarnException unavailable(String algorithm) {
    return Condition.NOT_SUPPORTED.error("This Java runtime does not provide " + algorithm + ".");
  }
}
