/**
 * Changes files and the catalog together, all or nothing.
 *
 * <ol>
 *   <li>New files are written to a hidden staging folder, and synced.
 *   <li>A {@link dev.tarn.storage.commit.Journal} of the renames to come is stored. It claims the
 *       folders concerned, so other writers and readers of those folders wait.
 *   <li>Old files are renamed into the staging folder and new ones out of it. Nothing is deleted.
 *   <li>One transaction changes the catalog and empties the journal. This is the commit.
 *   <li>The staging folder is deleted, with the old files in it.
 * </ol>
 *
 * <p>A journal that still has steps was therefore not committed, and recovery undoes it. Every
 * rename has one end in a staging folder, and recovery first renames that folder, so a writer that
 * was only paused can move nothing more.
 */
@NullMarked
package dev.tarn.storage.commit;

import org.jspecify.annotations.NullMarked;
