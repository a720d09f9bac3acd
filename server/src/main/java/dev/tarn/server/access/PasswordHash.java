package dev.tarn.server.access;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** Salted, slow hashes in the form {@code pbkdf2-sha256$ROUNDS$SALT$HASH}. */
final class PasswordHash {
  static final String FORM = "pbkdf2-sha256\\$[1-9]\\d{0,7}\\$[\\w-]{22}\\$[\\w-]{43}";

  private static final int ROUNDS = 600_000;

  /** Takes as long to check as a real hash, so that timing does not tell which names exist. */
  static final String OF_NOBODY = format(ROUNDS, new byte[16], new byte[32]);

  private PasswordHash() {}

  static String of(String password) {
    byte[] salt = new byte[16];
    new SecureRandom().nextBytes(salt);
    return format(ROUNDS, salt, derive(password, salt, ROUNDS));
  }

  static boolean matches(String password, String hash) {
    String[] parts = hash.split("\\$", -1);
    Base64.Decoder base64 = Base64.getUrlDecoder();
    return MessageDigest.isEqual(
        base64.decode(parts[3]),
        derive(password, base64.decode(parts[2]), Integer.parseInt(parts[1])));
  }

  /** Returns a quick hash, for recognising a password that has passed the slow check. */
  static byte[] fingerprint(String password, String hash) {
    return derive(password, hash.getBytes(StandardCharsets.UTF_8), 1);
  }

  private static String format(int rounds, byte[] salt, byte[] hash) {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    return "pbkdf2-sha256$"
        + rounds
        + "$"
        + base64.encodeToString(salt)
        + "$"
        + base64.encodeToString(hash);
  }

  private static byte[] derive(String password, byte[] salt, int rounds) {
    try {
      return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
          .generateSecret(new PBEKeySpec(password.toCharArray(), salt, rounds, 256))
          .getEncoded();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has PBKDF2", e);
    }
  }
}
