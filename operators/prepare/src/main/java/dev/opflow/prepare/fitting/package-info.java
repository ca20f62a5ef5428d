/**
 * What the operators of this module share: choosing columns, summarising them and telling the user.
 */
package dev.opflow.prepare.fitting;
