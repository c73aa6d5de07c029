mod floors;
mod searches;
