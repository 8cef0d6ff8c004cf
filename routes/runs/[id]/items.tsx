import type { JSX } from "preact";
import { itemColumns, ItemsKey } from "../../../lib/charts/report/items.tsx";
import { isLearning } from "../../../lib/models/methods.ts";
import type { Handlers, PageProps } from "../../../lib/server/context.ts";
import { type Listing, loadListing } from "../../../lib/server/runs/results.ts";
import { Directory } from "../(_components)/Directory.tsx";
import { ResultsFrame, Sections } from "../(_components)/ResultsFrame.tsx";
import {
  shortenAsAsked,
  type Shortening,
  ShortFormPanel,
} from "../(_components)/ShortFormPanel.tsx";

type Data = Listing & { readonly shortening: Shortening };

export const handler: Handlers<Data> = {
  async GET(ctx) {
    const listing = await loadListing(ctx, "item");
    return { data: { ...listing, shortening: await shortenAsAsked(ctx, listing.run) } };
  },
};

export default function ItemsPage({ data, url }: PageProps<Data>): JSX.Element {
  const { analysis } = data;
  return (
    <ResultsFrame results={data} tab="Items">
      <Directory
        results={data}
        kind="item"
        url={url}
        rows={analysis.items}
        columns={itemColumns(analysis)}
      >
        <ItemsKey analysis={analysis} />
      </Directory>
      {!isLearning(analysis) && analysis.counts.items > 1 && (
        <ShortFormPanel results={data} url={url} {...data.shortening} />
      )}
      <Sections analysis={analysis} ids={["options"]} />
    </ResultsFrame>
  );
}
