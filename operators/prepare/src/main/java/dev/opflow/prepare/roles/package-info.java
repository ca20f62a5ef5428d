/** Says what each column is for. */
package dev.opflow.prepare.roles;
