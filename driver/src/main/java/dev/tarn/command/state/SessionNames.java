package dev.tarn.command.state;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The names of a connection's own objects, which may follow {@code session} or {@code
 * system.session}.
 */
public final class SessionNames {
  private static final Set<List<String>> QUALIFIERS =
      Set.of(List.of(), List.of("session"), List.of("system", "session"));

  private SessionNames() {}

  /** Returns the last part in lower case, unless the name leads somewhere else. */
  static Optional<String> unqualified(List<String> name) {
    List<String> parts = name.stream().map(part -> part.toLowerCase(Locale.ROOT)).toList();
    int last = parts.size() - 1;
    return QUALIFIERS.contains(parts.subList(0, last))
        ? Optional.of(parts.get(last))
        : Optional.empty();
  }
}
