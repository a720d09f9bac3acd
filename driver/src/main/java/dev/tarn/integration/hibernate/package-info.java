/** What Hibernate needs to know of a database. Only an application that has Hibernate loads it. */
@NullMarked
package dev.tarn.integration.hibernate;

import org.jspecify.annotations.NullMarked;
