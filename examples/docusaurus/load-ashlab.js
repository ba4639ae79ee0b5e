import config from "@generated/docusaurus.config";

// The page must not change before React has taken it over.
export const onRouteDidUpdate = () => void import(/* webpackIgnore: true */ `${config.baseUrl}ashlab/embed.js`);
