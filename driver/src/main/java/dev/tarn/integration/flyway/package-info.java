/** What Flyway needs to know of a database. Only an application that has Flyway loads it. */
@NullMarked
package dev.tarn.integration.flyway;

import org.jspecify.annotations.NullMarked;
