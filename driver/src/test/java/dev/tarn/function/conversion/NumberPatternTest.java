package dev.tarn.function.conversion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.api.Condition;
import dev.tarn.api.TarnException;
import dev.tarn.value.Decimals;
import java.math.BigDecimal;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** A number format is refused with a SQL error, or else handles any number and any text. */
class NumberPatternTest {
  @Property(tries = 5000, seed = "1")
  void isRefusedOrReadsOnlyValuesOfItsType(
      @ForAll("formats") String format, @ForAll("formats") String text, @ForAll short hundredths) {
    NumberPattern pattern;
    try {
      pattern = NumberPattern.parse(format);
    } catch (TarnException e) {
      assertThat(e.condition()).isEqualTo(Condition.INVALID_FORMAT);
      return;
    }
    NumberReader reader = new NumberReader(pattern);
    BigDecimal number = BigDecimal.valueOf(hundredths, 2).abs();

    assertThat(reader.read(new NumberWriter(pattern).write(number)))
        .satisfiesAnyOf(
            read -> assertThat(read).isNull(),
            read -> assertThat(read).isEqualByComparingTo(number));
    assertThat(Optional.ofNullable(reader.read(text)).stream())
        .allMatch(read -> read.equals(Decimals.fit(read, pattern.type())));
  }

  @Provide
  Arbitrary<String> formats() {
    return Arbitraries.of("9", "9", "99", "0", "00", ",", ".", ".", "$", "S", "MI", "PR", "-", " ")
        .list()
        .ofMaxSize(5)
        .map(pieces -> String.join("", pieces));
  }
}
