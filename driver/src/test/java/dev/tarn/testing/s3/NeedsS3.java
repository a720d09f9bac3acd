package dev.tarn.testing.s3;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Marks a test that runs only under {@code .ci/with-s3}. */
@Retention(RetentionPolicy.RUNTIME)
@Tag("s3")
@EnabledIfEnvironmentVariable(named = TestBucket.VARIABLE, matches = ".+")
public @interface NeedsS3 {}
