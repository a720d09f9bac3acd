package dev.tarn.server.access;

import dev.tarn.api.Condition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file with a line {@code NAME:ROLE:HASH} for each user. It is read at each login, so a change
 * needs no restart.
 */
public final class UsersFile implements Authenticator {
  private static final String NAME = "[\\w.@-]{1,64}";
  private static final String READ_ONLY = "read-only";
  private static final String READ_WRITE = "read-write";
  private static final Pattern LINE =
      Pattern.compile(
          "(%s):(%s|%s):(%s)".formatted(NAME, READ_ONLY, READ_WRITE, PasswordHash.FORM));

  private final Path file;

  /** By hash. Avatica clients send their password with every request. */
  private final Map<String, byte[]> verified = new ConcurrentHashMap<>();

  private record Account(User user, String hash) {}

  public UsersFile(Path file) {
    this.file = file.toAbsolutePath();
  }

  /** Throws unless the file is well formed and has a user. */
  public void check() {
    if (accounts().isEmpty()) {
      throw Condition.INVALID_OPERATION.error(
          "The users file " + file + " has no user. Add one with `tarn user add`.");
    }
  }

  /** Adds a user, or replaces the one of that name. The file becomes readable by its owner only. */
  public void add(User user, String password) {
    if (!user.name().matches(NAME)) {
      throw Condition.INVALID_OPERATION.error(
          "A user's name has 1 to 64 letters, digits and the characters _ . @ -.");
    } else if (password.isEmpty()) {
      throw Condition.INVALID_OPERATION.error("The password is empty. Choose one.");
    }
    List<String> lines = new ArrayList<>(Files.exists(file) ? lines() : List.of());
    lines.stream().filter(UsersFile::isAccount).forEach(this::parse);
    lines.removeIf(line -> line.strip().startsWith(user.name() + ":"));
    lines.add(
        String.join(
            ":", user.name(), user.readOnly() ? READ_ONLY : READ_WRITE, PasswordHash.of(password)));
    try {
      Path replacement = Files.createTempFile(file.getParent(), ".users", null);
      Files.move(Files.write(replacement, lines), file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw Condition.STORAGE_FAILURE.error(
          "The users file " + file + " cannot be written. Check its folder.", e);
    }
  }

  @Override
  public User authenticate(String name, String password) {
    Optional<Account> account =
        accounts().stream().filter(each -> each.user().name().equals(name)).findFirst();
    boolean matches = matches(password, account.map(Account::hash).orElse(PasswordHash.OF_NOBODY));
    return account
        .filter(unused -> matches)
        .map(Account::user)
        .orElseThrow(
            () -> Condition.AUTHENTICATION_FAILED.error("The user name or the password is wrong."));
  }

  private boolean matches(String password, String hash) {
    byte[] fingerprint = PasswordHash.fingerprint(password, hash);
    if (MessageDigest.isEqual(fingerprint, verified.get(hash))) {
      return true;
    }
    // One slow check at a time, so that guessing is slow and takes at most one core.
    synchronized (this) {
      if (MessageDigest.isEqual(fingerprint, verified.get(hash))
          || PasswordHash.matches(password, hash)) {
        verified.put(hash, fingerprint);
        return true;
      }
      return false;
    }
  }

  private List<Account> accounts() {
    return lines().stream().filter(UsersFile::isAccount).map(this::parse).toList();
  }

  private static boolean isAccount(String line) {
    return !line.isBlank() && !line.startsWith("#");
  }

  private Account parse(String line) {
    Matcher parts = LINE.matcher(line.strip());
    if (!parts.matches()) {
      throw Condition.STORAGE_FAILURE.error(
          "The users file " + file + " has a line that is not NAME:ROLE:HASH. Remove that line.");
    }
    return new Account(new User(parts.group(1), parts.group(2).equals(READ_ONLY)), parts.group(3));
  }

  private List<String> lines() {
    try {
      return Files.readAllLines(file);
    } catch (IOException e) {
      throw Condition.STORAGE_FAILURE.error(
          "The users file " + file + " cannot be read. `tarn user add` makes one.", e);
    }
  }
}
