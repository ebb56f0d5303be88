// The entry point of the report page.

import { queryElement } from "../dom.ts";
import { enableFiltering } from "./filter.ts";
import { enableSorting } from "./sort.ts";

const tableBody = queryElement("tbody", HTMLTableSectionElement);
enableSorting(tableBody, [...document.querySelectorAll("th")]);
enableFiltering(tableBody);
