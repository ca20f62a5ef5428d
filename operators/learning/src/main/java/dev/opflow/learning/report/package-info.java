/** What a trained network tells the user: figures for scripts, views and advice. */
package dev.opflow.learning.report;
