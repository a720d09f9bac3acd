package dev.tarn.cli;

import dev.tarn.api.Condition;
import dev.tarn.cli.sql.Shell;
import dev.tarn.server.access.User;
import dev.tarn.server.access.UsersFile;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tarn user}. */
@Command(name = "user", description = "Manages the users file of a server.")
final class UserCommand {
  @Command(
      description =
          "Adds a user, or changes one. The password is asked for, or read from standard input.")
  void add(
      @Parameters(paramLabel = "NAME", description = "The name to log in with.") String name,
      @Option(
              names = "--users",
              paramLabel = "FILE",
              required = true,
              description = "The users file, made if absent.")
          Path file,
      @Option(names = "--read-only", description = "Refuse this user's writes.") boolean readOnly)
      throws IOException {
    new UsersFile(file).add(new User(name, readOnly), readPassword());
  }

  private static String readPassword() throws IOException {
    Console console = Shell.console().orElse(null);
    if (console == null) {
      return Objects.requireNonNullElse(
          new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine(),
          "");
    }

    char[] password = console.readPassword("Password: ");
    if (password == null || !Arrays.equals(password, console.readPassword("Once more: "))) {
      throw Condition.INVALID_OPERATION.error("The two passwords differ. Nothing was changed.");
    }
    return new String(password);
  }
}
