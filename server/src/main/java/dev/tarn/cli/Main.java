package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.cli.sql.SqlCommand;
import dev.tarn.jdbc.base.Product;
import dev.tarn.jdbc.base.SqlErrors;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code tarn} command. It exits with 1 after an error, and with 2 after a wrong option. */
@Command(
    name = "tarn",
    description = "Spark's table catalog, with no Spark to run.",
    version = Product.NAME + " " + Product.VERSION,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    subcommands = {
      SqlCommand.class,
      ServeCommand.class,
      UserCommand.class,
      DumpCommand.class,
      CheckCommand.class,
      MigrateCommand.class,
      ImportCommand.class
    })
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
  }

  /** Unlike System.out, this shows when the reader of a pipe has gone. */
  private static PrintWriter writer(FileDescriptor descriptor) {
    return new PrintWriter(new FileOutputStream(descriptor), false, UTF_8);
  }

  static int run(PrintWriter out, PrintWriter err, String... arguments) {
    LoggedWarnings.sendTo(
        warning -> {
          err.println("Warning: " + warning);
          err.flush();
        });
    CommandLine command =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .registerConverter(Path.class, Main::localPath)
            .setExecutionExceptionHandler(
                (failure, failed, parsed) -> {
                  err.println(SqlErrors.explain(failure).getMessage());
                  return 1;
                });
    try {
      return command.execute(arguments);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static Path localPath(String text) {
    if (text.matches("[A-Za-z][A-Za-z0-9+.-]+://.*")) {
      throw new CommandLine.TypeConversionException("it must be a local path, and not a URL");
    }
    return Path.of(text);
  }
}
