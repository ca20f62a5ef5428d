/** Turns plans and results into what the editor shows: forms, views, pages and histograms. */
package dev.opflow.web.results;
