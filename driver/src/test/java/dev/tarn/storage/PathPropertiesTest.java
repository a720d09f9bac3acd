package dev.tarn.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tarn.api.TarnException;
import dev.tarn.storage.listing.Glob;
import dev.tarn.storage.partition.PartitionPaths;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Partition paths and patterns hold for any text. */
class PathPropertiesTest {
  @Provide
  Arbitrary<String> texts() {
    return Arbitraries.of(
            "%",
            "2", "F", "f", "/", "\\", "..", "=", "\0", "\n", " ", "*", "?", "[", "]", "{", "}", ",",
            "^", "!", "-", ":", "é", "😀", "a")
        .list()
        .ofMaxSize(12)
        .map(parts -> String.join("", parts));
  }

  @Property(seed = "1", tries = 2000)
  void escapingIsReversibleAndGivesOneLiteralName(
      @ForAll("texts") String name, @ForAll("texts") String value) {
    String folder = PartitionPaths.escape(name, false) + "=" + PartitionPaths.escape(value, false);
    assertThat(folder).containsOnlyOnce("=").doesNotContain("/", "\\", "\0", "*", "?", "[", "{");
    assertThat(Stream.of(folder.split("=", -1)).map(PartitionPaths::unescape))
        .containsExactly(name, value);
  }

  @Property(seed = "2", tries = 2000)
  void anyFolderNameCanBeUnescaped(@ForAll("texts") String name) {
    assertThat(PartitionPaths.unescape(name).length()).isLessThanOrEqualTo(name.length());
  }

  @Property(seed = "3", tries = 2000)
  void aPatternMatchesOrIsRefusedWithASqlError(@ForAll("texts") String pattern) {
    Throwable thrown = catchThrowable(() -> Glob.nameFilter(pattern).test("a"));
    assertThat(thrown == null || thrown instanceof TarnException).as("%s", thrown).isTrue();
  }

  @Property(seed = "4", tries = 2000)
  void windowsKeepsEveryEscapedName(@ForAll("texts") String value) {
    String name = PartitionPaths.escape(value, true);
    assertThat(name).doesNotEndWith(".").doesNotContain(" ", ":", "\\", "?", "*");
    assertThat(PartitionPaths.unescape(name)).isEqualTo(value);
  }
}
