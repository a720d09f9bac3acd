package dev.tarn.function.hash;

import static dev.tarn.api.SimpleType.BINARY;
import static dev.tarn.api.SimpleType.STRING;

import com.google.common.primitives.Bytes;
import dev.tarn.api.Condition;
import dev.tarn.api.Quoting;
import dev.tarn.api.TarnException;
import dev.tarn.function.Attempts;
import dev.tarn.function.Call;
import dev.tarn.function.Declarations;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.calcite.rex.RexNode;

/** AES encryption. A result starts with its initialization vector, if the mode has one. */
public final class Encryption {
  private static final int TAG_BITS = 128;
  private static final Set<Integer> KEY_LENGTHS = Set.of(16, 24, 32);

  private enum Mode {
    ECB("PKCS", "AES/ECB/PKCS5Padding", 0),
    CBC("PKCS", "AES/CBC/PKCS5Padding", 16),
    GCM("NONE", "AES/GCM/NoPadding", 12);

    private final String padding;
    private final String transformation;
    private final int vectorLength;

    Mode(String padding, String transformation, int vectorLength) {
      this.padding = padding;
      this.transformation = transformation;
      this.vectorLength = vectorLength;
    }

    static Mode of(String name, String padding) {
      return Stream.of(values())
          .filter(
              mode ->
                  mode.name().equalsIgnoreCase(name)
                      && (padding.equalsIgnoreCase("DEFAULT")
                          || padding.equalsIgnoreCase(mode.padding)))
          .findFirst()
          .orElseThrow(
              () ->
                  Condition.UNSUPPORTED_FEATURE.error(
                      "AES has no mode "
                          + Quoting.string(name)
                          + " with padding "
                          + Quoting.string(padding)
                          + ". Use GCM with NONE, or ECB or CBC with PKCS."));
    }
  }

  private Encryption() {}

  public static void declare(Declarations functions) {
    String decryptParameters = "(expr, key, mode = 'GCM', padding = 'DEFAULT', aad = '')";
    functions.scalar(
        "aes_encrypt(expr, key, mode = 'GCM', padding = 'DEFAULT', iv = '', aad = '')",
        "The bytes encrypted with AES in the mode GCM, CBC or ECB.",
        Encryption::encrypt);
    functions.scalar(
        "aes_decrypt" + decryptParameters,
        "The bytes that aes_encrypt encrypted.",
        Encryption::decrypt);
    functions.scalar(
        "try_aes_decrypt" + decryptParameters,
        "Like aes_decrypt, but NULL if it fails.",
        call -> Attempts.orNull(decrypt(call)));
  }

  private static RexNode encrypt(Call call) {
    SecureRandom random = new SecureRandom();
    // A random vector must not serve twice, so the call is never folded.
    return call.takes(BINARY, BINARY, STRING, STRING, BINARY)
        .returns(BINARY)
        .nondeterministic()
        .java(
            arguments -> {
              Mode mode = Mode.of(arguments.asString(2), arguments.asString(3));
              byte[] vector = arguments.asBytes(4);
              if (vector.length == 0) {
                vector = new byte[mode.vectorLength];
                random.nextBytes(vector);
              } else if (mode == Mode.ECB) {
                throw Condition.UNSUPPORTED_FEATURE.error(
                    "The AES mode ECB takes no initialization vector.");
              } else if (vector.length != mode.vectorLength) {
                throw Condition.INVALID_PARAMETER_VALUE.error(
                    "The AES mode "
                        + mode
                        + " takes an initialization vector of "
                        + mode.vectorLength
                        + " bytes.");
              }
              return Bytes.concat(
                  vector,
                  run(
                      Cipher.ENCRYPT_MODE,
                      mode,
                      arguments.asBytes(1),
                      vector,
                      arguments.asBytes(5),
                      arguments.asBytes(0)));
            });
  }

  private static RexNode decrypt(Call call) {
    return call.takes(BINARY, BINARY, STRING, STRING, BINARY)
        .returns(BINARY)
        .java(
            arguments -> {
              Mode mode = Mode.of(arguments.asString(2), arguments.asString(3));
              byte[] input = arguments.asBytes(0);
              if (input.length
                  < mode.vectorLength + (mode == Mode.GCM ? TAG_BITS / Byte.SIZE : 0)) {
                throw undecipherable();
              }
              return run(
                  Cipher.DECRYPT_MODE,
                  mode,
                  arguments.asBytes(1),
                  Arrays.copyOf(input, mode.vectorLength),
                  arguments.asBytes(4),
                  Arrays.copyOfRange(input, mode.vectorLength, input.length));
            });
  }

  private static byte[] run(
      int direction, Mode mode, byte[] key, byte[] vector, byte[] associatedData, byte[] input) {
    if (!KEY_LENGTHS.contains(key.length)) {
      throw Condition.INVALID_PARAMETER_VALUE.error(
          "An AES key has 16, 24 or 32 bytes, not " + key.length + ".");
    } else if (associatedData.length > 0 && mode != Mode.GCM) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "Only the AES mode GCM takes additional authenticated data.");
    }
    try {
      Cipher cipher = Cipher.getInstance(mode.transformation);
      cipher.init(
          direction,
          new SecretKeySpec(key, "AES"),
          switch (mode) {
            case ECB -> null;
            case CBC -> new IvParameterSpec(vector);
            case GCM -> new GCMParameterSpec(TAG_BITS, vector);
          });
      if (mode == Mode.GCM) {
        cipher.updateAAD(associatedData);
      }
      return cipher.doFinal(input);
    } catch (GeneralSecurityException failure) {
      throw undecipherable();
    }
  }

  private static TarnException undecipherable() {
    return Condition.INVALID_PARAMETER_VALUE.error(
        "The bytes cannot be decrypted. Check the key, the mode and the additional data.");
  }
}
